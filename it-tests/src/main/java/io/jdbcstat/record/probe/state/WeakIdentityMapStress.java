package io.jdbcstat.record.probe.state;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.openjdk.jcstress.infra.results.LL_Result;

/** Each map has one bucket, so all keys collide. An outcome that is not listed fails. */
public final class WeakIdentityMapStress {
    private WeakIdentityMapStress() {}

    @JCStressTest
    @Outcome(
            id = {"a, a", "b, b"},
            expect = ACCEPTABLE,
            desc = "Both get the winner's value")
    @State
    public static class SameKey {
        private final WeakIdentityMap<String> map = new WeakIdentityMap<>(1);
        private final Object key = new Object();

        @Actor
        public void first(LL_Result result) {
            result.r1 = map.putIfAbsent(key, "a");
        }

        @Actor
        public void second(LL_Result result) {
            result.r2 = map.putIfAbsent(key, "b");
        }
    }

    @JCStressTest
    @Outcome(id = "stays, comes, null", expect = ACCEPTABLE, desc = "Neither change undoes the other")
    @State
    public static class PutBesideRemove {
        private final WeakIdentityMap<String> map = new WeakIdentityMap<>(1);
        private final Object stays = new Object();
        private final Object comes = new Object();
        private final Object goes = new Object();

        public PutBesideRemove() {
            map.putIfAbsent(goes, "goes");
            map.putIfAbsent(stays, "stays");
        }

        @Actor
        public void put(LLL_Result result) {
            map.putIfAbsent(comes, "comes");
            result.r1 = map.get(stays);
        }

        @Actor
        public void remove() {
            map.remove(goes);
            map.purgeSome();
        }

        @Arbiter
        public void look(LLL_Result result) {
            result.r2 = map.get(comes);
            result.r3 = map.get(goes);
        }
    }
}
