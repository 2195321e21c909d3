package io.jdbcstat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class CommandsPageTest {
    private static final Path DOCS = Path.of("../docs");

    /** The manual also names these options of Java, Gradle, nsenter, kubectl, the demo and the benchmark. */
    private static final List<String> OF_OTHER_PROGRAMS = List.of(
            "--add-modules", "--rerun-tasks", "--target", "--mount", "--from-literal", "--keep-running", "--full");

    private final Collection<CommandLine> commands =
            new CommandLine(Main.class).getSubcommands().values();

    @Test
    void pageListsEveryCommand() throws IOException {
        String page = Files.readString(DOCS.resolve("cli.md"));
        assertThat(commands.stream().map(CommandLine::getCommandName))
                .filteredOn(name -> !name.equals("help"))
                .allSatisfy(name -> assertThat(page).containsPattern("(?m)^\\| [^|]*`" + name + "[ `]"));
    }

    @Test
    void manualNamesEveryOptionAndNoOther() throws IOException {
        StringBuilder manual = new StringBuilder();
        try (Stream<Path> files = Files.list(DOCS)) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                manual.append(Files.readString(page));
            }
        }
        List<String> named = Pattern.compile("(?<=[` ])--[a-z][a-z-]+")
                .matcher(manual)
                .results()
                .map(MatchResult::group)
                .filter(option -> !OF_OTHER_PROGRAMS.contains(option))
                .toList();

        assertThat(named)
                .hasSameElementsAs(commands.stream()
                        .flatMap(command -> command.getCommandSpec().options().stream())
                        .map(OptionSpec::longestName)
                        .toList());
    }
}
