package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.record.probe.task.Tasks;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
    private final TestPipeline pipeline = new TestPipeline("sample_rate=auto");
    private final Tasks tasks = new Tasks(pipeline.requests, new Log());
    private final StandIn orders = pipeline.prepare("select id from orders");
    private final StandIn lines = pipeline.prepare("select sku from lines");

    private void page(int children, long nanosEach) {
        pipeline.query(orders, nanosEach, children);
        for (int i = 0; i < children; i++) {
            pipeline.query(lines, nanosEach, 2);
        }
    }

    @Test
    void timeIsSplitAndTheRestIsTheApplications() {
        pipeline.request("GET /a", () -> {
            pipeline.pass(7 * MILLIS);
            pipeline.borrow(pipeline.connection, 3 * MILLIS);
            pipeline.connectionCall("setAutoCommit", false);
            page(2, MILLIS);
            pipeline.connectionCall("commit", null);
            pipeline.release(pipeline.connection);
        });
        pipeline.request("GET /a", () -> pipeline.pass(MILLIS));

        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(List.of(endpoint.requests(), endpoint.statements(), endpoint.transactions()))
                .containsExactly(2L, 3L, 1L);
        assertThat(endpoint.rows()).isEqualTo(6);
        assertThat(List.of(endpoint.totalRequestTime(), endpoint.totalWaitTime(), endpoint.totalExecTime()))
                .containsExactly(14.0, 3.0, 3.0);
        assertThat(endpoint.exact()).isTrue();
        assertThat(endpoint.examples().get(0).steps())
                .extracting(RequestStep::offset, RequestStep::calls, RequestStep::rows)
                .containsExactly(tuple(10.0, 1L, 2L), tuple(11.0, 2L, 4L));
    }

    @Test
    void examplesAreTheSlowestAndTheChattiest() {
        pipeline.request("GET /a", () -> page(3, MICROS));
        pipeline.request("GET /a", () -> page(1, 50 * MILLIS));
        pipeline.request("GET /a", () -> page(40, MICROS));
        pipeline.request("GET /a", () -> page(2, MICROS));

        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(endpoint.examples()).extracting(RequestExample::statements).containsExactly(2L, 41L);
        assertThat(endpoint.maxStatements()).isEqualTo(41);
        assertThat(endpoint.byStatement())
                .extracting(EndpointStatement::calls, EndpointStatement::maxCalls)
                .containsExactlyInAnyOrder(tuple(4.0, 1L), tuple(46.0, 40L));
    }

    @Test
    void nameThatComesLateHoldsForAllOfTheRequest() {
        pipeline.request("GET /*", () -> {
            page(30, MICROS);
            pipeline.requests.rename(pipeline.requests.endpoint("http", "GET /late"), 1);
        });

        assertThat(pipeline.snapshot().endpoints())
                .extracting(EndpointStats::name, EndpointStats::statements)
                .containsExactly(tuple("GET /late", 31L));
        assertThat(pipeline.snapshot().findings()).extracting(Finding::endpoint).containsExactly("GET /late");
    }

    @Test
    void readInTheMiddleOfARequestCountsNothingTwice() {
        pipeline.request("GET /a", () -> {
            page(12, MICROS);
            assertThat(pipeline.row("select sku from lines").calls()).isEqualTo(12);
            assertThat(pipeline.snapshot().findings()).hasSize(1);
            pipeline.query(lines, MICROS, 2);
        });

        assertThat(pipeline.endpoint("GET /a").statements()).isEqualTo(14);
        assertThat(pipeline.row("select sku from lines").rows()).isEqualTo(26);
        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::occurrences)
                .containsExactly(1L);
    }

    @Test
    void suspendedWorkAndAPoolsOwnQueriesBelongToNoRequest() {
        pipeline.request("GET /a", () -> {
            pipeline.query(orders, MICROS, 1);
            Call suspension = pipeline.requests.suspend();
            page(2, MICROS);
            suspension.open = false;
            pipeline.query(orders, MICROS, 1);
        });

        assertThat(pipeline.endpoint("GET /a").statements()).isEqualTo(2);
        assertThat(pipeline.endpoint("<none>").statements()).isEqualTo(3);
    }

    @ParameterizedTest(name = "aggregator stalled: {0}")
    @ValueSource(booleans = {false, true})
    void countsStayExactWhileTimesAreThinned(boolean stalled) {
        pipeline.stalled = stalled;
        for (int i = 0; i < 100_000; i++) {
            int children = i == 90_000 ? 33 : 3;
            pipeline.request(i % 4 == 0 ? "GET /a" : "GET /b", () -> page(children, 2 * MICROS));
        }
        pipeline.stalled = false;

        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(pipeline.row("select sku from lines").samples()).isLessThan(150_000);
        assertThat(pipeline.row("select sku from lines").calls()).isEqualTo(300_030);
        assertThat(List.of(endpoint.requests(), endpoint.statements())).containsExactly(25_000L, 100_030L);
        assertThat(endpoint.byStatement())
                .extracting(EndpointStatement::calls)
                .containsExactlyInAnyOrder(25_000.0, 75_030.0);
        assertThat(endpoint.maxStatements()).isEqualTo(34);
        assertThat(endpoint.totalExecTime()).isCloseTo(200.06, within(1e-6));
        assertThat(endpoint.totals().get(Figure.CALLS_VARIANCE)).isZero();
        assertThat(endpoint.exact()).isFalse();
    }

    @Test
    void endpointsPastTheBoundShareOneRowAndSumsStayTrue() {
        TestPipeline small = new TestPipeline("max=100");
        StandIn statement = small.prepare("select v from t");
        for (int i = 0; i < 3000; i++) {
            small.request(i % 3 == 0 ? "GET /busy" : "GET /" + i, () -> small.query(statement, MILLIS, 1));
        }

        List<EndpointStats> all = small.snapshot().endpoints();
        assertThat(all).hasSizeLessThanOrEqualTo(100);
        assertThat(all.stream().mapToDouble(EndpointStats::requests).sum()).isEqualTo(3000);
        assertThat(small.endpoint("GET /busy").statements()).isEqualTo(1000);
        assertThat(small.endpoint("<other>").statements()).isGreaterThan(1800);
    }

    @Test
    void requestIsWholeWhenItsThreadsNextIsReadFirstFromAnotherQueue() {
        TestPipeline two = new TestPipeline("", 1, 2);
        StandIn statement = two.prepare("select v from t");
        two.stalled = true;
        two.request("GET /long", () -> {
            for (int i = 0; i < 20; i++) {
                two.query(statement, MILLIS, 1);
            }
            two.snapshot();
        });
        Parcel first = two.channel.queues().stripe(0).poll();
        two.request("GET /short", () -> two.query(statement, MILLIS, 1));
        two.channel.queues().offer(1, first);

        assertThat(two.snapshot().endpoints())
                .extracting(EndpointStats::name, EndpointStats::statements, EndpointStats::exact)
                .containsExactly(tuple("GET /long", 20L, true), tuple("GET /short", 1L, true));
    }

    @Test
    void slowExampleBearsTheRouteThoughAFilterRanSqlFirst() {
        pipeline.request("GET /*", () -> {
            pipeline.query(orders, MICROS, 1);
            pipeline.requests.rename(pipeline.requests.endpoint("http", "GET /late"), 1);
            pipeline.stalled = true;
            pipeline.query(lines, 5000 * MILLIS, 1);
        });

        assertThat(pipeline.row("select sku from lines").slowExamples())
                .extracting(SlowExample::endpoint)
                .containsExactly("GET /late");
    }

    @Test
    void hundredsOfChattyRequestsAtOnceKeepTheirCounts() {
        List<ExecutorService> threads =
                Stream.generate(Executors::newSingleThreadExecutor).limit(300).toList();
        Map<ExecutorService, Call> calls = new HashMap<>();
        for (ExecutorService thread : threads) {
            CompletableFuture.runAsync(
                            () -> {
                                calls.put(
                                        thread,
                                        pipeline.requests.begin(pipeline.requests.endpoint("http", "GET /a"), false));
                                for (int i = 0; i < 120; i++) {
                                    page(1, MILLIS / 4);
                                }
                            },
                            thread)
                    .join();
        }
        for (ExecutorService thread : threads) {
            CompletableFuture.runAsync(() -> pipeline.requests.end(calls.get(thread)), thread)
                    .join();
            thread.shutdown();
        }

        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(List.of(endpoint.requests(), endpoint.statements())).containsExactly(300L, 72_000L);
        assertThat(endpoint.exact()).isTrue();
    }

    @Test
    void requestThatIsUnderWayIsInItsEndpoint() {
        Call job = pipeline.requests.begin(pipeline.requests.endpoint("job", "Import#run"), false);
        page(5000, MILLIS);
        assertThat(pipeline.endpoint("Import#run").statements()).isEqualTo(5001);
        page(1, MILLIS);
        pipeline.requests.end(job);
        EndpointStats endpoint = pipeline.endpoint("Import#run");
        assertThat(List.of(endpoint.requests(), endpoint.statements(), endpoint.maxStatements()))
                .containsExactly(1L, 5003L, 5003L);
        assertThat(endpoint.exact()).isTrue();
    }

    private Object handOver() {
        Object task = new Object();
        tasks.handOver(task);
        return task;
    }

    @Test
    void workThatJoinsARequestCountsInItEvenAfterItsEnd() {
        List<Object> held = new ArrayList<>();
        pipeline.request("GET /a", () -> {
            pipeline.query(orders, MICROS, 20);
            for (int i = 0; i < 21; i++) {
                held.add(handOver());
            }
        });
        for (Object task : held.subList(1, held.size())) {
            CompletableFuture.runAsync(() -> {
                        Call call = tasks.start(task, null);
                        pipeline.query(lines, MICROS, 1);
                        tasks.end(call);
                    })
                    .join();
        }
        pipeline.snapshot();
        tasks.withdraw(held.get(0));
        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(List.of(endpoint.requests(), endpoint.statements(), endpoint.maxStatements()))
                .containsExactly(1L, 21L, 21L);
        assertThat(endpoint.examples()).extracting(RequestExample::statements).containsExactly(21L);
        assertThat(pipeline.snapshot().findings()).extracting(Finding::kind).containsExactly("n_plus_one");
    }

    @Test
    void requestsPastTheBoundOnOpenOnesKeepTheirStatements() {
        List<Object> open = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            pipeline.request("GET /a", () -> {
                page(3, 100 * MICROS);
                open.add(handOver());
            });
        }
        for (Object task : open) {
            Call call = tasks.start(task, null);
            pipeline.query(lines, 100 * MICROS, 1);
            tasks.end(call);
        }
        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(List.of(endpoint.requests(), endpoint.statements())).containsExactly(20_000L, 100_000L);
        assertThat(endpoint.exact()).as("its maxima may be too low").isFalse();
    }

    @Test
    void numericRateCountsRequestsAndTheirStatementsAndFindsTheirLoop() {
        pipeline.set("sample_rate", "0.01");
        for (int i = 0; i < 2000; i++) {
            pipeline.request("GET /a", () -> {
                pipeline.borrow(pipeline.connection, MICROS);
                page(25, 100 * MICROS);
                pipeline.connectionCall("commit", null);
                pipeline.release(pipeline.connection);
            });
        }
        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(List.of(endpoint.requests(), endpoint.statements())).containsExactly(2000L, 52_000L);
        assertThat(endpoint.exact()).isFalse();
        assertThat(pipeline.snapshot().pools().get(0).holds().timing().count()).isEqualTo(2000);
        assertThat(pipeline.snapshot().transactions().get(0).commits().timing().count())
                .isEqualTo(2000);
        assertThat(pipeline.snapshot().findings())
                .singleElement()
                .satisfies(found -> assertThat(found.message()).contains("up to 25 times"));
    }

    @Test
    void resetsReachTheEndpoints() {
        pipeline.request("GET /a", () -> page(3, 10 * MILLIS));
        StatementKey key = pipeline.row("select sku from lines").key();
        pipeline.controls.resetStatement(key.queryId());
        pipeline.controls.resetMinMax();
        pipeline.request("GET /a", () -> page(1, MILLIS));

        EndpointStats endpoint = pipeline.endpoint("GET /a");
        assertThat(endpoint.byStatement())
                .extracting(EndpointStatement::key, EndpointStatement::calls)
                .contains(tuple(key, 1.0), tuple(StatementKey.OTHER, 3.0));
        assertThat(endpoint.requestTime().timing().max()).isEqualTo(2);
    }

    @Test
    void savedEndpointsAndFindingsAddToTheRunningOnes() {
        pipeline.request("GET /a", () -> page(12, MILLIS));
        pipeline.query(orders, MILLIS, 1);
        TestPipeline next = new TestPipeline("");
        next.controls.restore(pipeline.snapshot());
        assertThat(next.snapshot().endpoints())
                .usingRecursiveComparison()
                .ignoringFields("statsSince")
                .isEqualTo(pipeline.snapshot().endpoints());

        pipeline.controls.restore(next.snapshot());

        assertThat(pipeline.endpoint("GET /a").statements()).isEqualTo(26);
        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::occurrences)
                .containsExactly(2L);
    }

    @Test
    void tasksOnThreadsOfTheirOwnAreWrappedOnlyUpToABound() {
        Runnable task = () -> pipeline.query(lines, MICROS, 1);
        List<Runnable> waiting = new ArrayList<>();
        pipeline.request("GET /a", () -> {
            for (int i = 0; i < 70_000; i++) {
                waiting.add(tasks.forOwnThread(task));
            }
        });

        assertThat(waiting.stream().filter(task::equals)).hasSize(70_000 - 65_536);
        assertThat(pipeline.endpoint("GET /a").exact()).isFalse();
        waiting.get(0).run();
        assertThat(tasks.forOwnThread(task)).as("after one has ended").isNotSameAs(task);
        assertThat(tasks.forOwnThread(task)).isSameAs(task);
        tasks.sweep();
        tasks.sweep();
        assertThat(tasks.forOwnThread(task)).as("once the others are given up").isNotSameAs(task);
    }
}
