package io.jdbcstat.cli.server;

import static io.jdbcstat.stats.SampleSnapshots.NOW;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Both sides of some connections to the database {@code shop}, as the user {@code app}. */
final class Fixtures {
    private Fixtures() {}

    static Backend backend(long pid, Long... blockedBy) {
        boolean blocked = blockedBy.length > 0;
        return new Backend(
                pid,
                "shop",
                "app",
                "psql",
                "10.0.0.7",
                blocked ? "active" : Activity.IDLE_IN_TRANSACTION,
                blocked ? "Lock:tuple" : "Client:ClientRead",
                9000.0 - pid,
                12_000.0,
                600_000.0,
                "update t set a = ?",
                List.of(blockedBy));
    }

    static Backends server(Backend... backends) {
        return new Backends(
                "shop",
                false,
                Arrays.stream(backends).collect(Collectors.toMap(Backend::pid, each -> each)),
                NOW,
                List.of());
    }

    static Activity connection(String db, long pid) {
        return new Activity(
                Activity.EXECUTING,
                9000,
                db,
                "app",
                5L,
                "update t set a = ?",
                "http-" + pid,
                null,
                "main",
                9000.0,
                "com.acme.Cart.pay(Cart.java:7)",
                List.of(),
                "POST /pay",
                pid,
                null,
                List.of());
    }

    static List<Snapshot> application(Activity... connections) {
        return List.of(SampleSnapshots.of().withActivity(List.of(connections)));
    }
}
