package io.jdbcstat.show.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Entries of activity, all of the pool {@code main}. */
public final class Connections {
    public static final String SITE = "com.shop.Refunds.refund(Refunds.java:49)";

    private Connections() {}

    public static Activity executing(StatementStats statement, double age) {
        return holder(Activity.EXECUTING, statement, age, "POST /checkout", null);
    }

    public static Activity idleInTransaction(StatementStats last, double age) {
        return holder(Activity.IDLE_IN_TRANSACTION, last, age, "POST /refund", SITE);
    }

    /** The same holder, had its borrow got no stack. */
    public static Activity lastUsed(Activity of) {
        return new Activity(
                of.state(),
                of.age(),
                of.db(),
                of.user(),
                of.queryId(),
                of.query(),
                of.thread(),
                of.transactionAge(),
                of.pool(),
                of.heldFor(),
                null,
                of.stack(),
                of.endpoint(),
                null,
                of.borrowSite(),
                List.of());
    }

    public static Activity waiting(double age) {
        return new Activity(
                Activity.WAITING,
                age,
                null,
                null,
                null,
                null,
                "worker",
                null,
                "main",
                null,
                null,
                List.of(),
                null,
                null,
                null,
                List.of());
    }

    private static Activity holder(
            String state, StatementStats statement, double age, String endpoint, @Nullable String site) {
        StatementKey key = statement.key();
        return new Activity(
                state,
                age,
                key.db(),
                key.user(),
                key.queryId(),
                statement.query(),
                "worker",
                age,
                "main",
                age,
                site,
                List.of(),
                endpoint,
                null,
                null,
                List.of());
    }
}
