package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Phrases.marked;
import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Tables with a row for each JVM, the busiest first. They show rates, since JVMs differ in how long they have run. */
public final class JvmText {
    private record Part<T>(JvmPart jvm, T gain) {}

    private JvmText() {}

    /** A JVM with an N+1 has the lowest mean of all, so this ranks by load and shows the statements of a request. */
    public static void totals(Page page, List<JvmPart> jvms, int limit) {
        TextTable<JvmPart> table = new TextTable<JvmPart>()
                .right("SQL/s", jvm -> Phrases.mark(jvm.exact()) + duration(jvm.perSecond(jvm.time())))
                .right("calls/s", jvm -> Phrases.rate(jvm.perSecond(jvm.calls()), jvm.exact()))
                .right("sql/req", JvmText::statementsPerRequest)
                .right(
                        "mean",
                        jvm -> jvm.calls() == 0 ? null : marked(jvm.exact(), duration(jvm.endedTime() / jvm.calls())))
                .right("errors", jvm -> Long.toString(jvm.errors()))
                .right("observed", jvm -> duration((double) jvm.observedMs()))
                .droppable()
                .left("JVM", JvmPart::name);
        List<JvmPart> busiest = jvms.stream()
                .sorted(Comparator.comparingDouble(jvm -> -jvm.perSecond(jvm.time())))
                .limit(limit)
                .toList();
        page.table(Phrases.titled("JVMs", busiest.size(), jvms.size()), table, busiest);
    }

    static void statement(Page page, List<JvmPart> jvms, PeriodRow row) {
        Predicate<Part<WindowRow>> exact = part -> row.exact() || part.jvm.exact();
        TextTable<Part<WindowRow>> table = new TextTable<Part<WindowRow>>()
                .right(
                        "SQL/s",
                        part -> marked(exact.test(part), duration(part.jvm.perSecond(part.gain.totalExecTime()))))
                .right("calls/s", part -> Phrases.rate(part.jvm.perSecond(part.gain.calls()), exact.test(part)))
                .right(
                        "mean",
                        part -> part.gain.calls() == 0
                                ? null
                                : marked(exact.test(part), duration(part.gain.meanExecTime())))
                .right(
                        "rows/call",
                        part -> marked(exact.test(part), Units.number(part.gain.rows() / part.gain.calls())))
                .right("errors", part -> Long.toString(part.gain.errors()));
        add(page, table, jvms, jvm -> jvm.statements().get(row.key()), WindowRow::totalExecTime);
    }

    static void endpoint(Page page, List<JvmPart> jvms, PeriodEndpoint row) {
        TextTable<Part<WindowEndpoint>> table = new TextTable<Part<WindowEndpoint>>()
                .right(
                        "database/s",
                        part -> marked(row.exact(), duration(part.jvm.perSecond(part.gain.totalSqlTime()))))
                .right("req/s", part -> Phrases.rate(part.jvm.perSecond((double) part.gain.requests()), row.exact()))
                .right(
                        "sql/req",
                        part -> EndpointTable.statementsPerRequest(
                                part.gain, row.endpoint().maxStatements(), row.exact()))
                .right("mean", part -> EndpointTable.mean(part.gain, row.exact()))
                .right("errors", part -> Long.toString(part.gain.errors()));
        add(page, table, jvms, jvm -> jvm.endpoints().get(row.name()), WindowEndpoint::totalSqlTime);
    }

    private static <T> void add(
            Page page,
            TextTable<Part<T>> table,
            List<JvmPart> jvms,
            Function<JvmPart, @Nullable T> gainOf,
            ToDoubleFunction<T> time) {
        List<Part<T>> parts = new ArrayList<>();
        for (JvmPart jvm : jvms) {
            T gain = gainOf.apply(jvm);
            if (gain != null) {
                parts.add(new Part<>(jvm, gain));
            }
        }
        parts.sort(Comparator.comparingDouble(part -> -part.jvm.perSecond(time.applyAsDouble(part.gain))));
        page.table(
                Phrases.titled("JVMs", parts.size(), jvms.size()), table.left("JVM", part -> part.jvm.name()), parts);
    }

    private static @Nullable String statementsPerRequest(JvmPart jvm) {
        return jvm.endpoints().values().stream()
                .filter(endpoint -> endpoint.requests() > 0)
                .reduce(WindowEndpoint::plus)
                .map(all -> Phrases.mark(jvm.exact()) + Units.number(all.statementsPerRequest()))
                .orElse(null);
    }
}
