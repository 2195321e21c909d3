package io.jdbcstat.common.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void whatCouldActIsSpelledOut() {
        assertThat(PlainText.line("a\r\n\t\u001b[0m\u009b\u007f\u202e\u2028\ud800"))
                .isEqualTo("a\\r\\n\\t\\u001b[0m\\u009b\\u007f\\u202e\\u2028\\ud800");
    }

    @Test
    void ordinaryTextStays() {
        assertThat(PlainText.line("select \"Größe\", 表 😀 \\ ?")).isEqualTo("select \"Größe\", 表 😀 \\ ?");
    }

    @Test
    void cutCountsTerminalColumnsAndKeepsCharactersWhole() {
        assertThat(PlainText.line("abcdefgh", 8)).isEqualTo("abcdefgh");
        assertThat(PlainText.line("abcdefghi", 8)).isEqualTo("abcde...");
        assertThat(PlainText.line("表😀表表表", 8)).isEqualTo("表😀...");
        assertThat(PlainText.line("abcd", 2)).isEqualTo("ab");
    }
}
