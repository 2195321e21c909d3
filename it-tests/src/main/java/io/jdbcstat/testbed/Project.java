package io.jdbcstat.testbed;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Where things are in this checkout, whatever the working directory. */
public final class Project {
    private Project() {}

    public static Path root() {
        return target().resolve("../..").normalize();
    }

    public static Path agentJar() {
        return root().resolve("agent/target/jdbcstat.jar");
    }

    public static Path java8Jar() {
        return root().resolve("agent/target/jdbcstat-java8.jar");
    }

    /** The build folder of this module. */
    public static Path target() {
        try {
            return Path.of(Project.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolve("..")
                    .normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The ignored folder for downloads that should outlive {@code mvn clean}. */
    public static Path tools() {
        return root().resolve(".tools");
    }
}
