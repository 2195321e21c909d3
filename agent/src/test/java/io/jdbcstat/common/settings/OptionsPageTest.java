package io.jdbcstat.common.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OptionsPageTest {
    @Test
    void pageListsEachOptionAsItIsDeclared() throws IOException {
        String page = Files.readString(Path.of("../docs/options.md"));
        Pattern rowStart = Pattern.compile("(?m)^\\| `\\w+` \\| [^|]+ \\| [^|]+ \\|");
        assertThat(rowStart.matcher(page).results().map(MatchResult::group))
                .containsExactlyElementsOf(Stream.of(Option.values())
                        .map(option -> "| `%s` | `%s` | %s |"
                                .formatted(option, option.defaultText(), option.changeable() ? "yes" : "no"))
                        .toList());
    }
}
