package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyTableIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sample_rate=0                | true  | sample_rate is 0                    | fixture.stub +instrumented
            track=none                   | true  | track is none                       | fixture.stub +instrumented
            ignore=.                     | true  | ignore or track_utility left them   | fixture.stub +instrumented
            wrappers=io.jdbcstat.fixture | true  | every JDBC class seen so far was    | fixture.stub +skipped +\\d+ +a wrapper
            sample_rate=auto             | false | has not loaded a JDBC driver        | sample_rate=auto
            """)
    void textDumpSaysWhy(String setting, boolean usesJdbc, String reason, String detail) {
        Outcome outcome = Fork.of(Maybe.class, usesJdbc)
                .agentExactly(setting + ",dump_on_exit=stderr")
                .run()
                .successfully();
        assertThat(outcome.stderr()).contains("No statements: ", reason).containsPattern(detail);
    }

    @Test
    void infoNamesTheRateAndTheDrivers() {
        Entry info = Fork.of(Maybe.class, true)
                .agent("sample_rate=0")
                .run()
                .quietly()
                .snapshot()
                .info();
        assertThat(info.text("sample_rate")).isEqualTo("0");
        assertThat(info.list("drivers"))
                .anyMatch(driver ->
                        driver.is("instrumented") && driver.text("name").equals(StubDriver.class.getPackageName()));
    }

    static final class Maybe {
        public static void main(String[] arguments) throws SQLException {
            if (Boolean.parseBoolean(arguments[0])) {
                Queries.plain(new StubDriver().connect(), "select 1", 1);
            }
        }
    }
}
