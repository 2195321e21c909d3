package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Pool;
import io.jdbcstat.record.probe.state.DataSourceState;
import io.jdbcstat.record.probe.state.WeakIdentityMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the {@link DataSourceState} of a {@code DataSource}, and makes a {@link Pool} for one that lends. */
public final class DataSources {
    private final WeakIdentityMap<DataSourceState> sources = new WeakIdentityMap<>(1 << 10);
    private final PoolNames names = new PoolNames();

    DataSourceState of(Object dataSource) {
        DataSourceState source = sources.get(dataSource);
        return source != null ? source : sources.putIfAbsent(dataSource, new DataSourceState(dataSource));
    }

    /** Before a borrow: null unless the source is known to be a pool, and has its name. */
    @Nullable
    Pool poolIfKnown(Object dataSource, DataSourceState source) {
        Pool pool = source.pool.get();
        return pool == null && source.knownPool && !PoolNames.isAboutToNameItself(dataSource)
                ? poolOf(dataSource, source)
                : pool;
    }

    Pool poolOf(Object dataSource, DataSourceState source) {
        if (source.pool.get() == null) {
            source.pool.compareAndSet(null, new Pool(names.of(dataSource, source.knownPool)));
        }
        return Objects.requireNonNull(source.pool.get());
    }

    /** Drops some of what collected sources left behind. One background thread only. */
    public void purge() {
        sources.purgeSome();
    }
}
