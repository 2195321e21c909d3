package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;
import static java.util.function.BinaryOperator.maxBy;
import static java.util.stream.Collectors.toMap;

import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Points to the JVM of a fleet that does worse than the others. Like is compared with like, an endpoint with the same
 * endpoint and a statement with the same statement, so JVMs that do different work are not odd for that.
 */
public final class OddJvm {
    private static final double TIMES_THE_OTHERS = 2;
    private static final double TIMES_THE_TRAFFIC = 4;

    /** Of a JVM's own statements, or of its time: less than this is not worth a look. */
    private static final double LEAST_EXCESS = 0.2;

    private static final double LEAST_ERROR_SHARE = 0.02;
    private static final int LEAST_CALLS = 10;
    private static final int LEAST_REQUESTS = 3;
    private static final int MOST_COMPARED = 50;

    /** @param excess the part of its JVM's own figure that the others would not have */
    private record Oddity(
            JvmPart jvm,
            double excess,
            String what,
            @Nullable WindowRow statement) {}

    private final List<JvmPart> jvms;

    /** Each JVM's most called row for a text. */
    private final IdentityHashMap<JvmPart, Map<Long, WindowRow>> byQueryId = new IdentityHashMap<>();

    private OddJvm(List<JvmPart> jvms) {
        this.jvms = jvms;
    }

    /** No line if none stands out. Errors come first, then more statements, slower ones, and last more traffic. */
    public static List<String> of(Workload workload, int width) {
        OddJvm fleet = new OddJvm(workload.jvms());
        return Stream.<Function<JvmPart, Optional<Oddity>>>of(fleet::failing, fleet::chatty, fleet::slow, fleet::busy)
                .map(test -> fleet.jvms.stream()
                        .flatMap(jvm -> test.apply(jvm).stream())
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .map(found -> lines(found, workload, width))
                .orElse(List.of());
    }

    private static List<String> lines(List<Oddity> found, Workload workload, int width) {
        Oddity worst =
                found.stream().max(Comparator.comparingDouble(Oddity::excess)).orElseThrow();
        List<String> lines = new ArrayList<>();
        lines.add("Odd JVM: " + worst.jvm.name() + (found.size() > 1 ? " (and " + (found.size() - 1) + " more)" : "")
                + ": " + workload.classes().endpoint(worst.what));
        if (worst.statement != null) {
            lines.add(Phrases.sql(
                    "    ",
                    new Catalog(workload.snapshot()).query(worst.statement.key().queryId()),
                    width));
        }
        return lines;
    }

    private Optional<Oddity> failing(JvmPart jvm) {
        Function<JvmPart, @Nullable Double> share =
                one -> one.calls() < LEAST_CALLS ? null : Math.min(1, (double) one.errors() / one.calls());
        return usual(jvm, share)
                .filter(usual -> jvm.errors() >= LEAST_REQUESTS
                        && own(jvm, share) >= TIMES_THE_OTHERS * usual + LEAST_ERROR_SHARE)
                .map(usual -> new Oddity(
                        jvm,
                        own(jvm, share) - usual,
                        Phrases.mark(jvm.exact()) + Units.percent(own(jvm, share), 1) + " of its calls fail, and "
                                + Units.percent(usual, 1) + " elsewhere",
                        null));
    }

    private Optional<Oddity> chatty(JvmPart jvm) {
        return together(jvm.endpoints().values().stream()
                .sorted(Comparator.comparingDouble(endpoint -> (double) -endpoint.statements()))
                .limit(MOST_COMPARED)
                .flatMap(endpoint -> chatty(jvm, endpoint).stream()));
    }

    private Optional<Oddity> chatty(JvmPart jvm, WindowEndpoint endpoint) {
        Function<JvmPart, @Nullable Double> each = one -> {
            WindowEndpoint same = one.endpoints().get(endpoint.name());
            return same == null || same.requests() < LEAST_REQUESTS ? null : same.statementsPerRequest();
        };
        double own = endpoint.statementsPerRequest();
        return usual(jvm, each)
                .filter(usual -> own >= TIMES_THE_OTHERS * usual && own >= usual + 1)
                .map(usual -> new Oddity(
                        jvm,
                        (own - usual) * (double) endpoint.requests() / jvm.calls(),
                        endpoint.name() + " sends " + Units.number(own) + " statements a request, and "
                                + Units.number(usual) + " elsewhere",
                        null));
    }

    private Optional<Oddity> slow(JvmPart jvm) {
        return together(jvm.statements().values().stream()
                .sorted(Comparator.comparingDouble(row -> -row.totalExecTime()))
                .limit(MOST_COMPARED)
                .flatMap(row -> slow(jvm, row).stream()));
    }

    private Optional<Oddity> slow(JvmPart jvm, WindowRow row) {
        StatementKey key = row.key();
        // A JVM that alone goes to another replica, or through another proxy, may be slow for just that.
        boolean alone =
                jvms.stream().filter(one -> one.statements().containsKey(key)).count() == 1;
        Function<JvmPart, @Nullable Double> mean = one -> {
            WindowRow same = one.statements().get(key);
            same = same == null && alone ? onAnotherDatabase(one, key) : same;
            return same == null || same.calls() < LEAST_CALLS ? null : same.meanExecTime();
        };
        String mark = Phrases.mark(jvm.exact());
        String where = alone ? " on " + key.db() : "";
        return usual(jvm, mean)
                .filter(usual -> own(jvm, mean) > TIMES_THE_OTHERS * usual)
                .map(usual -> new Oddity(
                        jvm,
                        (own(jvm, mean) - usual) * row.calls() / jvm.endedTime(),
                        "this takes " + mark + duration(own(jvm, mean)) + where + ", and " + mark + duration(usual)
                                + " elsewhere",
                        row));
    }

    private @Nullable WindowRow onAnotherDatabase(JvmPart jvm, StatementKey key) {
        WindowRow row = byQueryId.computeIfAbsent(jvm, OddJvm::mostCalled).get(key.queryId());
        boolean alike = row != null
                && key.queryId() != StatementKey.UNKNOWN_ID
                && row.key().toplevel() == key.toplevel()
                && !row.key().db().equals(key.db());
        return alike ? row : null;
    }

    private static Map<Long, WindowRow> mostCalled(JvmPart jvm) {
        return jvm.statements().values().stream()
                .collect(toMap(
                        row -> row.key().queryId(), row -> row, maxBy(Comparator.comparingDouble(WindowRow::calls))));
    }

    private Optional<Oddity> busy(JvmPart jvm) {
        Function<JvmPart, @Nullable Double> rate = one -> one.calls() < LEAST_CALLS ? null : one.perSecond(one.calls());
        return usual(jvm, rate)
                .filter(usual -> own(jvm, rate) > TIMES_THE_TRAFFIC * usual)
                .map(usual -> new Oddity(
                        jvm,
                        1 - usual / own(jvm, rate),
                        Phrases.rate(own(jvm, rate), jvm.exact()) + " calls/s, and " + Phrases.rate(usual, jvm.exact())
                                + " elsewhere",
                        null));
    }

    /** The largest speaks for all, if they add up to enough. */
    private static Optional<Oddity> together(Stream<Oddity> oddities) {
        List<Oddity> all = oddities.toList();
        double excess = all.stream().mapToDouble(Oddity::excess).sum();
        return all.stream()
                .max(Comparator.comparingDouble(Oddity::excess))
                .filter(largest -> excess >= LEAST_EXCESS)
                .map(largest -> new Oddity(largest.jvm, excess, largest.what, largest.statement));
    }

    private static double own(JvmPart jvm, Function<JvmPart, @Nullable Double> figure) {
        return Objects.requireNonNull(figure.apply(jvm));
    }

    /** The median of the JVMs that ran beside this one; none unless this one and another have the figure. */
    @SuppressWarnings("ReferenceEquality") // two JVMs may have equal figures
    private Optional<Double> usual(JvmPart jvm, Function<JvmPart, @Nullable Double> figure) {
        List<Double> others = jvms.stream()
                .filter(other -> other != jvm && other.ranBeside(jvm))
                .flatMap(other -> Stream.ofNullable(figure.apply(other)))
                .sorted()
                .toList();
        return others.isEmpty() || figure.apply(jvm) == null
                ? Optional.empty()
                : Optional.of(others.get(others.size() / 2));
    }
}
