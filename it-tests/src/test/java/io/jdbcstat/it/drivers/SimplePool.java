package io.jdbcstat.it.drivers;

import io.jdbcstat.it.drivers.Pools.Limits;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** A pool that is on no list of the agent's. */
final class SimplePool extends Source.Adapter {
    private final BlockingQueue<Connection> idle = new LinkedBlockingQueue<>();
    private final Limits limits;
    private final BiFunction<Connection, Runnable, Connection> lend;

    /** @param lend wraps a connection so that {@code close} runs the given action instead */
    SimplePool(Source source, Limits limits, BiFunction<Connection, Runnable, Connection> lend) throws SQLException {
        super(source);
        this.limits = limits;
        this.lend = lend;
        while (idle.size() < limits.size()) {
            idle.add(source.get());
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection physical = take();
        if (limits.validates()) {
            try (Statement check = physical.createStatement()) {
                check.execute(limits.validation());
            }
        }
        return lend.apply(physical, () -> idle.add(physical));
    }

    static Connection lendOpaquely(Connection physical, Runnable giveBack) {
        return (Connection) Proxy.newProxyInstance(
                SimplePool.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        giveBack.run();
                        return null;
                    }
                    if (method.getName().matches("unwrap|isWrapperFor")) {
                        System.out.println("asked to unwrap");
                        throw new SQLException("not supported");
                    }
                    try {
                        return method.invoke(physical, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private Connection take() throws SQLException {
        try {
            Connection physical = idle.poll(limits.timeoutMillis(), TimeUnit.MILLISECONDS);
            if (physical == null) {
                throw new SQLTimeoutException();
            }
            return physical;
        } catch (InterruptedException e) {
            throw new SQLException(e);
        }
    }
}
