package io.jdbcstat.record.probe.connection;

import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Loan;
import io.jdbcstat.record.probe.state.WeakIdentityMap;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The routing drivers' connections that pools have lent. A loan stays with the physical connection that was in use when
 * it began; its route tells readers which one is in use now, and tells the return where the loan is.
 */
public final class Routes {
    private final class Route implements Supplier<@Nullable ConnectionState> {
        private final WeakReference<Object> router;
        private @Nullable ConnectionState lent;

        Route(Object router) {
            this.router = new WeakReference<>(router);
        }

        @Override
        public @Nullable ConnectionState get() {
            Object physical = connections.physical(router.get());
            return physical == null ? null : connections.existingState(physical);
        }
    }

    private final WeakIdentityMap<Route> byRouter = new WeakIdentityMap<>(1 << 8);
    private final Connections connections;
    private volatile boolean used;

    public Routes(Connections connections) {
        this.connections = connections;
    }

    /** Returns whether the connection goes through a router. */
    boolean noteLent(Object wrapper, ConnectionState state) {
        Object router = connections.router(wrapper);
        if (router == null) {
            return false;
        }
        if (!used) {
            used = true;
            connections.table().expectRoutes();
        }
        Route known = byRouter.get(router);
        Route route = known != null ? known : byRouter.putIfAbsent(router, new Route(router));
        route.lent = state;
        state.route = route;
        return true;
    }

    @Nullable
    Loan loanOf(Object wrapper) {
        Object router = used ? connections.router(wrapper) : null;
        Route route = router == null ? null : byRouter.get(router);
        ConnectionState lent = route == null ? null : route.lent;
        return lent == null ? null : lent.loan;
    }

    /** Drops some of what collected routers left behind. One background thread only. */
    public void purge() {
        byRouter.purgeSome();
    }
}
