package io.jdbcstat.cli.server;

import static io.jdbcstat.cli.server.Fixtures.application;
import static io.jdbcstat.cli.server.Fixtures.backend;
import static io.jdbcstat.cli.server.Fixtures.connection;
import static io.jdbcstat.cli.server.Fixtures.server;
import static io.jdbcstat.stats.SampleSnapshots.DB;
import static io.jdbcstat.stats.SampleSnapshots.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.show.text.Page;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BlockingTest {
    private final List<String> problems = new ArrayList<>();

    @Test
    void aChainReadsFromItsRootWithLikeWaitersTogether() {
        ServerView view = join(
                server(backend(1), backend(2, 1L), backend(3, 2L), backend(4, 2L, 3L), backend(5, 2L)), 2, 3, 4, 5);

        assertThat(String.join("\n", BlockingText.chains(new Page(100), view).lines()))
                .isEqualTo("""
                        Blocked: 4 connections behind server pid 1
                        pid 1: idle in transaction for 9s, transaction open for 12s
                          another client: user app, application psql, from 10.0.0.7
                          last ran update t set a = ?
                            pid 2: running for 9s, waits for Lock:tuple
                              ours: thread http-2, POST /pay
                              at com.acme.Cart.pay(Cart.java:7)
                              update t set a = ?
                                3 pids 3, 4, 5: running for 9s, waits for Lock:tuple
                                  ours: 3 threads, POST /pay
                                  at com.acme.Cart.pay(Cart.java:7)
                                  update t set a = ?""");
        assertThat(BlockingText.headline(view)).startsWith("4 blocked by pid 1").contains("application psql");
        assertThat(problems).isEmpty();
    }

    @Test
    void aLongLineOrEndpointLosesItsPackagesAndIsNotBroken() {
        String cart = "com.acme.a.very.long.name.of.a.package.that.leaves.no.room.at.all.Cart";
        Activity waiter = new Activity(
                Activity.EXECUTING,
                9000,
                DB,
                null,
                1L,
                "update t set a = ?",
                "http-2",
                null,
                null,
                null,
                null,
                List.of(),
                "PUT " + cart + "#pay",
                2L,
                cart + ".pay(Cart.java:7)",
                List.of());
        ServerActivity activity =
                ServerActivity.join(application(waiter), Set.of(DB), server(backend(1), backend(2, 1L)), problems::add);
        ServerView view = new ServerView(DB, activity, ServerStatements.NONE, Map.of(), null, problems);

        assertThat(BlockingText.chains(new Page(80), view).lines())
                .contains("      ours: thread http-2, PUT Cart#pay", "      at Cart.pay(Cart.java:7)");
    }

    @Test
    void withSeveralJvmsAChainSaysInWhichEachConnectionIs() {
        List<Snapshot> jvms = List.of(
                application(connection(DB, 1)).get(0),
                application(connection(DB, 2)).get(0));
        ServerActivity activity =
                ServerActivity.join(jvms, Set.of(DB), server(backend(1), backend(2, 1L)), problems::add);

        assertThat(BlockingText.headline(new ServerView(DB, activity, ServerStatements.NONE, Map.of(), null, problems)))
                .endsWith("ours: thread http-1, POST /pay, in "
                        + jvms.get(0).info().jvmName());
    }

    @Test
    void chainsAmongOtherClientsAreLeftOut() {
        assertThat(join(server(backend(1), backend(2, 1L), backend(3)), 3)
                        .activity()
                        .chains())
                .isEmpty();
    }

    @Test
    void aRingIsADeadlockAndItsRootIsInIt() {
        ServerView view = join(server(backend(1, 3L), backend(2, 1L), backend(3, 4L), backend(4, 3L)), 2);

        assertThat(view.activity().chains()).singleElement().satisfies(chain -> {
            assertThat(chain.isDeadlock()).isTrue();
            assertThat(chain.root().backend().pid()).isEqualTo(3);
            assertThat(chain.waiters()).hasSize(3);
        });
        assertThat(BlockingText.chains(new Page(100), view).lines().get(0)).startsWith("Deadlock");
    }

    @Test
    void eachHolderOfASharedLockIsARootAndSoIsAPreparedTransaction() {
        ServerView view = join(server(Backend.unlisted(0, "prepared transaction"), backend(1), backend(2, 1L, 0L)), 2);

        assertThat(view.activity().chains())
                .map(chain -> chain.root().backend().state())
                .containsExactly("prepared transaction", "idle in transaction");
    }

    @Test
    void behindAPoolerNoConnectionIsCalledOursOrAnothers() {
        ServerView view = join(server(backend(1), backend(2, 1L)), 1_234_567_890);

        assertThat(problems).singleElement().asString().contains("PgBouncer");
        assertThat(String.join("\n", BlockingText.chains(new Page(100), view).lines()))
                .contains("pid 1", "a client: user app")
                .doesNotContain("ours", "another client", "http-");
    }

    @Test
    void anIdThatTheServerHasUsedAgainIsNotJoined() {
        Backends now = server(backend(1));
        Backends anHourLater = new Backends("shop", false, now.byPid(), NOW.plusSeconds(3600), List.of());

        assertThat(join(now, 1).activity().of(connection(DB, 1))).isNotNull();
        assertThat(join(anHourLater, 1).activity().of(connection(DB, 1))).isNull();
        assertThat(problems).singleElement().asString().contains("the snapshot is 60min old");
    }

    @Test
    void theSameIdInAnotherDatabaseIsNotJoined() {
        assertThat(join(server(backend(1)), 1).activity().of(connection("mysql://db:3306/shop", 1)))
                .isNull();
    }

    private ServerView join(Backends server, long... ours) {
        Activity[] connections =
                Arrays.stream(ours).mapToObj(pid -> connection(DB, pid)).toArray(Activity[]::new);
        ServerActivity activity = ServerActivity.join(application(connections), Set.of(DB), server, problems::add);
        return new ServerView(DB, activity, ServerStatements.NONE, Map.of(), null, problems);
    }
}
