package io.jdbcstat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualLinksTest {
    private static final Path ROOT = Path.of("..");
    private static final Path README = ROOT.resolve("README.md");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
    private static final Pattern PAGE_IN_SOURCE = Pattern.compile("\\b(docs/[\\w/-]+\\.md(?:#[\\w-]+)?)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(README, ROOT.resolve("CHANGELOG.md")));
        pages.addAll(filesUnder("docs", ".md"));
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        for (String link : find(LINK, page)) {
            assertExists(link.startsWith("#") ? page.getFileName() + link : link, page.getParent(), page);
        }
    }

    @Test
    void everyPageThatTheSourceNamesExists() throws IOException {
        for (Path source : filesUnder("agent/src/main", "")) {
            for (String link : find(PAGE_IN_SOURCE, source)) {
                assertExists(link, ROOT, source);
            }
        }
    }

    @Test
    void readmeLinksToEveryPageForUsers() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            assertThat(find(LINK, README))
                    .containsAll(files.map(file -> "docs/" + file.getFileName())
                            .filter(name -> name.endsWith(".md"))
                            .toList());
        }
    }

    private static void assertExists(String link, Path folder, Path from) throws IOException {
        String[] parts = link.split("#", 2);
        Path target = folder.resolve(parts[0]);
        assertThat(target).as("%s in %s", link, from).exists();
        if (parts.length == 2) {
            assertThat(find(HEADING, target).stream().map(ManualLinksTest::anchor))
                    .as("%s in %s", link, from)
                    .contains(parts[1]);
        }
    }

    /** As GitHub makes it. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static List<String> find(Pattern pattern, Path file) throws IOException {
        return pattern.matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<Path> filesUnder(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .toList();
        }
    }
}
