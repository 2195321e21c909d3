package io.jdbcstat.bench;

import io.jdbcstat.testbed.OldJava;
import io.jdbcstat.testbed.Programs;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Java of the forked JVMs: this one, or Java 11 with {@code jdbcstat-java8.jar} after {@code -Dforks.java=11}. */
final class MeasuredJava {
    static final boolean IS_11 = "11".equals(System.getProperty("forks.java"));

    private MeasuredJava() {}

    /** The program and its class path. */
    static List<String> command() {
        String classPath = System.getProperty("java.class.path");
        if (!IS_11) {
            return List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", classPath);
        }
        List<Path> entries =
                Stream.of(classPath.split(File.pathSeparator)).map(Path::of).toList();
        return List.of(
                Programs.require("java11").toString(),
                "-cp",
                OldJava.fitted(entries).stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    }

    static Path agentJar() {
        return IS_11 ? Project.java8Jar() : Project.agentJar();
    }

    static String version() {
        return IS_11 ? "11" : Runtime.version().toString();
    }
}
