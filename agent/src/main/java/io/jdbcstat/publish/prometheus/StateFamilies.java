package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The gauges: what is open now, the findings and the agent's health. */
final class StateFamilies {
    private static final List<String> STATES = List.of(
            Activity.EXECUTING, Activity.FETCHING, Activity.IDLE_IN_TRANSACTION, Activity.IDLE, Activity.WAITING);

    /** So that an incident which is over between two scrapes is in the second. */
    private static final Duration INCIDENTS_SHOWN_FOR = Duration.ofMinutes(1);

    private StateFamilies() {}

    static void addTo(Families families, Snapshot snapshot) {
        addActivity(families, snapshot.activity());
        addIncidents(families, snapshot);
        addPools(families, snapshot);
        addBorrowSites(families, snapshot.pools());
        addFindings(families, snapshot.findings());
        addHealth(families, snapshot);
    }

    private static void addActivity(Families families, List<Activity> activity) {
        Map<Labels, Double> counts = new HashMap<>();
        STATES.forEach(state -> counts.put(Labels.of("state", state), 0.0));
        Map<Labels, Double> oldest = new HashMap<>(counts);
        double oldestTransaction = 0;
        for (Activity open : activity) {
            Labels state = Labels.of("state", open.state());
            counts.merge(state, 1.0, Double::sum);
            oldest.merge(state, open.age() / SeriesTotals.MS_PER_SECOND, Math::max);
            oldestTransaction = Math.max(oldestTransaction, Objects.requireNonNullElse(open.transactionAge(), 0.0));
        }
        families.gauge("jdbcstat_activity", "Open connections and waiting borrowers, by state.", counts);
        families.gauge("jdbcstat_activity_oldest_seconds", "The longest that one of them has been in it.", oldest);
        families.gauge(
                "jdbcstat_transaction_oldest_seconds",
                "Age of the oldest open transaction.",
                oldestTransaction / SeriesTotals.MS_PER_SECOND);
    }

    private static void addIncidents(Families families, Snapshot snapshot) {
        Map<Labels, Double> longest = new HashMap<>();
        Incident.KINDS.forEach(kind -> longest.put(Labels.of("kind", kind), 0.0));
        Map<Labels, Double> waiters = new HashMap<>(longest);
        Instant from = snapshot.info().takenAt().minus(INCIDENTS_SHOWN_FOR);
        for (Incident incident : snapshot.incidents()) {
            // One that has a source is an earlier run's.
            if (incident.source() == null && !incident.lastSeen().isBefore(from)) {
                Labels kind = Labels.of("kind", incident.kind());
                longest.merge(kind, incident.duration() / SeriesTotals.MS_PER_SECOND, Math::max);
                waiters.merge(kind, (double) incident.waiters().count(), Math::max);
            }
        }
        families.gauge("jdbcstat_incident_seconds", "Length of the longest incident of the last minute.", longest);
        families.gauge("jdbcstat_incident_waiters", "The most threads that one of them held up at once.", waiters);
    }

    private static void addPools(Families families, Snapshot snapshot) {
        Map<Labels, Double> waiting = new HashMap<>();
        Map<Labels, Double> borrowed = new HashMap<>();
        for (PoolStats pool : snapshot.pools()) {
            Labels labels = poolLabels(waiting, pool.name());
            waiting.put(labels, 0.0);
            borrowed.put(labels, 0.0);
        }
        for (Activity open : snapshot.activity()) {
            if (open.pool() != null) {
                Labels labels = poolLabels(waiting, open.pool());
                waiting.merge(labels, open.state().equals(Activity.WAITING) ? 1.0 : 0.0, Double::sum);
                borrowed.merge(labels, open.heldFor() == null ? 0.0 : 1.0, Double::sum);
            }
        }
        // A pool counts its own, also those that the activity does not list.
        Map<Labels, Double> counted = new HashMap<>();
        snapshot.pools()
                .forEach(
                        pool -> counted.merge(poolLabels(waiting, pool.name()), (double) pool.borrowed(), Double::sum));
        counted.forEach((labels, count) -> borrowed.merge(labels, count, Math::max));
        families.gauge("db_client_connection_pending_requests", "Threads that wait for a connection.", waiting);
        families.gauge("jdbcstat_borrowed_connections", "Connections that are out of the pool.", borrowed);
    }

    /** A leak shows as a site whose series only climbs. */
    private static void addBorrowSites(Families families, List<PoolStats> pools) {
        Map<Labels, Double> sites = new HashMap<>();
        pools.stream()
                .flatMap(pool -> pool.borrowSites().stream().map(site -> Map.entry(pool.name(), site)))
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().borrowed()))
                .limit(NamedTotals.MAX_NAMES)
                .forEach(entry -> sites.merge(
                        Labels.of(
                                NamedMetric.POOL,
                                entry.getKey(),
                                "borrow_site",
                                entry.getValue().frame()),
                        (double) entry.getValue().borrowed(),
                        Double::sum));
        families.gauge(
                "jdbcstat_borrow_site_connections", "Connections that a line has borrowed and not returned.", sites);
    }

    private static Labels poolLabels(Map<Labels, Double> known, String pool) {
        Labels labels = Labels.of(NamedMetric.POOL, pool);
        return known.size() < NamedTotals.MAX_NAMES || known.containsKey(labels)
                ? labels
                : Labels.of(NamedMetric.POOL, NamedTotals.OTHER);
    }

    private static void addFindings(Families families, List<Finding> findings) {
        Map<Labels, Double> counts = new HashMap<>();
        Set<Labels> details = new HashSet<>();
        for (Finding finding : findings) {
            Labels kind = Labels.of("kind", finding.kind());
            counts.merge(kind, 1.0, Double::sum);
            if (details.size() < NamedTotals.MAX_NAMES) {
                details.add(kind.add("queryid", finding.key().hexId())
                        .add("db", finding.key().db())
                        .add(EndpointSeries.LABEL, Objects.requireNonNullElse(finding.endpoint(), ""))
                        .add("call_site", Objects.requireNonNullElse(finding.callSite(), "")));
            }
        }
        families.gauge("jdbcstat_findings", "Likely misuses of JDBC, by kind.", counts);
        families.info("jdbcstat_finding_info", "The statement, endpoint and call site of a finding.", details);
    }

    private static void addHealth(Families families, Snapshot snapshot) {
        Info info = snapshot.info();
        families.info(
                "jdbcstat_agent_info",
                "The agent's version and settings.",
                Set.of(Labels.of(
                        "version", info.agentVersion(),
                        "normaliser_version", Integer.toString(info.normaliserVersion()),
                        "sample_rate", info.sampleRate(),
                        "track", info.track(),
                        "label", Objects.requireNonNullElse(info.label(), ""))));
        families.gauge("jdbcstat_memory_bytes", "Estimated heap that the agent holds.", (double) info.memoryBytes());
        families.gauge(
                "jdbcstat_table_rows",
                "Rows in the table.",
                snapshot.statements().size());
        families.gauge(
                "jdbcstat_stats_reset_timestamp_seconds",
                "When the table was last reset. The counters here run on through a reset.",
                (double) info.statsReset().getEpochSecond());
        Map<Labels, Double> classes = new HashMap<>();
        for (DriverStatus driver : info.drivers()) {
            classes.merge(
                    Labels.of("package", driver.name(), "instrumented", Boolean.toString(driver.instrumented())),
                    (double) driver.classes(),
                    Double::sum);
        }
        families.gauge("jdbcstat_driver_classes", "JDBC classes that were instrumented or skipped.", classes);
    }
}
