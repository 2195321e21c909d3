package io.jdbcstat.backport.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Finds what would fail on Java 8 in the lowered classes that ours can reach. JvmDowngrader leaves a call that it does
 * not know as it is, and the JVM would complain only when that line runs.
 */
final class LinkCheck {
    /** They are defined in the JDK's packages, or copied into other people's classes. */
    private static final String OUTSIDE_OUR_LOADER =
            "java/sql/.*|io/jdbcstat/record/(advice/.*|instrument/task/Bridge)";

    private static final String BACKPORTS = "io/jdbcstat/backport/";

    private final Map<String, Outline> lowered;
    private final Map<String, Outline> java8;
    private final List<String> reviewed;

    /** @param reviewed JvmDowngrader's classes and members that may be used: {@code j9/J_U_List}, {@code j9/J_U_Map.of} */
    LinkCheck(Path jar, List<String> reviewed) throws IOException {
        this.reviewed = reviewed;
        lowered = read(jar, "(?!META-INF/)(.*)\\.class");
        // The compiler's file for --release. Its paths are RELEASES/MODULE/CLASS.sig.
        java8 = read(Path.of(System.getProperty("java.home"), "lib", "ct.sym"), "\\w*8\\w*/[^/]*/(.*)\\.sig");
    }

    private static Map<String, Outline> read(Path file, String pathWithName) throws IOException {
        Pattern wanted = Pattern.compile(pathWithName);
        Map<String, Outline> classes = new HashMap<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Matcher path = wanted.matcher(entry.getName());
                if (path.matches()) {
                    classes.put(
                            path.group(1), new Outline(zip.getInputStream(entry).readAllBytes()));
                }
            }
        }
        return classes;
    }

    Set<String> problems() {
        Set<String> problems = new TreeSet<>();
        Set<String> reached = new HashSet<>(lowered.keySet());
        // JLine finds its terminals by name. Much of Agrona is unused, and needs the JDK's internals.
        reached.removeIf(name -> !name.matches("(io/jdbcstat|java/sql|org/jline)/.*"));
        Queue<String> waiting = new ArrayDeque<>(reached);
        while (!waiting.isEmpty()) {
            String user = waiting.remove();
            for (Outline.Use use : Objects.requireNonNull(lowered.get(user)).uses) {
                String fault = faultOf(user, use);
                if (!fault.isEmpty()) {
                    problems.add(user + " uses " + use.owner() + " " + use.member() + ", which " + fault);
                }
                if (lowered.containsKey(use.owner()) && reached.add(use.owner())) {
                    waiting.add(use.owner());
                }
            }
        }
        return problems;
    }

    private String faultOf(String user, Outline.Use use) {
        boolean isTheirs = use.owner().startsWith(Lowering.SUBSTITUTES);
        if (!exists(use.owner(), use.member())) {
            return "Java 8 lacks";
        }
        if (user.matches(OUTSIDE_OUR_LOADER) && (isTheirs || use.owner().startsWith(BACKPORTS))) {
            return "it cannot see from where it runs";
        }
        if (isTheirs && !user.startsWith(Lowering.SUBSTITUTES) && !isReviewed(use)) {
            return "is not in reviewed-substitutes.txt";
        }
        return "";
    }

    private boolean isReviewed(Outline.Use use) {
        String type = use.owner().replaceFirst(".*/jvmdg/(\\w+)/(?:.*/)?([^$]+).*", "$1/$2");
        String member = type + "." + use.member().replaceFirst("\\(.*", "");
        return use.member().isEmpty() || reviewed.contains(type) || reviewed.contains(member);
    }

    private boolean exists(String owner, String member) {
        Outline outline = lowered.getOrDefault(owner, java8.get(owner));
        if (outline == null) {
            // The libraries that were built for Java 8 are not here.
            return !owner.matches("(javax?|jdk|xyz|jvmdowngrader)/.*");
        }
        return member.isEmpty()
                || outline.members.contains(member)
                || (!member.startsWith("<init>")
                        && outline.parents.stream().anyMatch(parent -> exists(parent, member)));
    }
}
