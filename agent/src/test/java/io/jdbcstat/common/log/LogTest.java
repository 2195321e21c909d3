package io.jdbcstat.common.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LogTest {
    private final CapturedLog captured = new CapturedLog();
    private final Log log = captured.log();

    @Test
    void warningStaysOnOneLine() {
        log.warn("a\nb\u001b[2J");
        assertThat(captured.lines()).containsExactly("[jdbcstat] a\\nb\\u001b[2J");
    }

    @Test
    void faultIsCountedAtOnceAndPrintedLaterWithoutItsMessage() {
        log.error("execute", new SQLException("password=hunter2", new Exception("hunter2")));
        assertThat(log.errors()).isEqualTo(1);
        assertThat(captured.lines()).isEmpty();
        log.flush();
        assertThat(captured.lines())
                .singleElement()
                .asString()
                .contains("internal error in execute: java.sql.SQLException at LogTest.java:", "agent_errors=1")
                .doesNotContain("hunter2");
    }

    @Test
    void repeatedFaultIsPrintedOnceAMinute() {
        Exception failure = new IllegalStateException();
        for (int second = 0; second < 121; second++) {
            log.error("execute", failure);
            log.flush(TimeUnit.SECONDS.toNanos(second));
        }
        assertThat(captured.lines()).hasSize(3).last().asString().contains("agent_errors=121");
    }

    @Test
    void differentFaultsAreLimitedToo() {
        for (int stage = 0; stage < 50; stage++) {
            log.error("stage " + stage, new IllegalStateException());
            log.flush(stage);
        }
        assertThat(captured.lines()).hasSize(5);
    }

    @Test
    void faultThatCannotBeDescribedIsStillReported() {
        log.error("fetch", new Undescribable());
        log.flush();
        assertThat(captured.lines()).singleElement().asString().contains("internal error in fetch;");
    }

    private static final class Undescribable extends Exception {
        private static final long serialVersionUID = 1;

        @Override
        public StackTraceElement[] getStackTrace() {
            throw new StackOverflowError();
        }
    }
}
