package io.jdbcstat.record.probe.entry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListedMethodsTest {
    @ParameterizedTest
    @CsvSource({
        "a.*Job, a.b.MailJob, true",
        "a.*Job, a.Job, true",
        "a.*Job, a.JobJob, true",
        "a.*Job, a.Jobs, false",
        "*a*b**, xaab, true",
        "run, run, true",
        "run, runAll, false",
        "run*, ru, false"
    })
    void aStarStandsForAnyCharacters(String pattern, String name, boolean matches) {
        assertThat(ListedMethods.matches(pattern, name)).isEqualTo(matches);
    }
}
