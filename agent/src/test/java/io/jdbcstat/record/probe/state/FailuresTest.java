package io.jdbcstat.record.probe.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketTimeoutException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void timeoutIsFoundInACause() {
        Exception jca = new Exception(
                "IJ000453: Unable to get managed connection", new Exception("IJ000655: Keine Verbindungen"));

        assertThat(Failures.isBorrowTimeout(new SQLException("failed", jca))).isTrue();
    }

    @Test
    void serverThatDoesNotAnswerIsNoTimeoutOfThePool() {
        Exception unreachable = new SocketTimeoutException("Connect timed out");

        assertThat(Failures.isBorrowTimeout(new SQLException("Cannot create a connection", unreachable)))
                .isFalse();
    }

    @Test
    void causesThatFormARingEnd() {
        Exception first = new Exception("first");
        first.initCause(new Exception("second", first));

        assertThat(Failures.isBorrowTimeout(first)).isFalse();
    }
}
