package io.jdbcstat.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.jdbcstat.load.Accounts;
import io.jdbcstat.load.RequestClient;
import java.io.IOException;
import java.util.List;

/** What the clients executed, beside what the agent's snapshot says. An agent that counts nothing would be cheap. */
record Counts(long executed, long calls, long samples, long requests) {
    static Counts of(long executed, JsonNode snapshot) {
        return new Counts(
                executed,
                sum(snapshot.path("statements"), "query", Accounts.TABLE, "calls"),
                sum(snapshot.path("statements"), "query", Accounts.TABLE, "samples"),
                sum(snapshot.path("endpoints"), "name", RequestClient.ENTRY_POINT, "requests"));
    }

    private static long sum(JsonNode rows, String nameField, String partOfName, String field) {
        long sum = 0;
        for (JsonNode row : rows) {
            sum += row.path(nameField).asText().contains(partOfName)
                    ? row.path(field).asLong()
                    : 0;
        }
        return sum;
    }

    /** By how many executions the agents of these JVMs are wrong, in either direction. */
    static long miscountedCalls(List<Jvm> jvms) throws IOException {
        long wrong = 0;
        for (Jvm jvm : jvms) {
            Counts counts = jvm.counts();
            wrong += Math.abs(counts.calls - counts.executed);
        }
        return wrong;
    }

    static long miscountedRequests(List<Jvm> jvms) throws IOException {
        long wrong = 0;
        for (Jvm jvm : jvms) {
            Counts counts = jvm.counts();
            wrong += Math.abs(counts.requests - counts.executed / RequestClient.STATEMENTS_IN_A_REQUEST);
        }
        return wrong;
    }
}
