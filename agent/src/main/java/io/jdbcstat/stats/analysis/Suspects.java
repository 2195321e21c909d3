package io.jdbcstat.stats.analysis;

import io.jdbcstat.sql.display.TableUse;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who may hold the lock that a statement waits for. Only the server knows, so this goes by what the application sent:
 * a holder is on the same database, began before the wait, and has written or locked one of the waiter's tables.
 */
public final class Suspects {
    /** Each waiter is compared with at most so many. */
    private static final int MAX_CANDIDATES = 200;

    /** These keep old versions of rows, so that a plain read waits only for a lock on a whole table. */
    private static final Pattern READERS_GO_ON = Pattern.compile("(postgres|pgsql|mysql|mariadb|oracle|h2).*");

    private final Map<String, TableUse> uses = new HashMap<>();
    private final List<Activity> candidates;

    public Suspects(List<Activity> activity) {
        candidates = activity.stream()
                .filter(entry -> entry.transactionAge() != null || entry.isExecuting())
                .sorted(Comparator.comparing(Activity::isExecuting).thenComparingDouble(entry -> -openFor(entry)))
                .limit(MAX_CANDIDATES)
                .toList();
    }

    /** The transactions that have written its tables; failing those, other statements that are writing them now. */
    List<Activity> onSameTable(Activity waiter) {
        List<Activity> older = olderThan(waiter);
        List<Activity> writers =
                older.stream().filter(holder -> hasLocked(holder, waiter)).toList();
        return !writers.isEmpty()
                ? writers
                : older.stream()
                        .filter(holder -> holder.isExecuting() && holder.age() > waiter.age())
                        .filter(holder -> !Objects.equals(holder.query(), waiter.query()))
                        .filter(holder -> holdsUp(holder.query(), waiter))
                        .toList();
    }

    /** Those that may hold it up in a way that no text shows, as through a foreign key, a trigger or an earlier read. */
    List<Activity> onOtherTables(Activity waiter) {
        TableUse use = useOf(waiter.query());
        boolean canWait = use.locks() || waiter.queryId() == null || readersWait(waiter);
        return olderThan(waiter).stream()
                .filter(holder -> holder.transactionAge() != null && !holder.isExecuting())
                .filter(holder -> use.whole() || (canWait && !holder.writes().isEmpty()))
                .toList();
    }

    boolean hasLocked(Activity holder, Activity waiter) {
        List<@Nullable String> texts =
                new ArrayList<>(holder.writes().stream().map(Write::query).toList());
        if (!holder.isExecuting()) {
            texts.add(holder.query());
        }
        return texts.stream().anyMatch(text -> holdsUp(text, waiter));
    }

    boolean mayLock(Activity entry) {
        return useOf(entry.query()).locks();
    }

    /** Whether a transaction that has run this text may make that statement wait. */
    public boolean holdsUp(@Nullable String text, Activity waiter) {
        return useOf(text).holdsUp(useOf(waiter.query()), readersWait(waiter));
    }

    @SuppressWarnings("ReferenceEquality")
    private List<Activity> olderThan(Activity waiter) {
        return candidates.stream()
                .filter(holder -> holder != waiter && Objects.equals(holder.db(), waiter.db()))
                .filter(holder -> openFor(holder) > waiter.age())
                .toList();
    }

    private static boolean readersWait(Activity waiter) {
        return waiter.db() == null || !READERS_GO_ON.matcher(waiter.db()).matches();
    }

    private static double openFor(Activity entry) {
        return Objects.requireNonNullElse(entry.transactionAge(), entry.age());
    }

    private TableUse useOf(@Nullable String text) {
        return uses.computeIfAbsent(Objects.requireNonNullElse(text, ""), TableUse::of);
    }
}
