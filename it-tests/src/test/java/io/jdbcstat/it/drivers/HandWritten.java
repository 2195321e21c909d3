package io.jdbcstat.it.drivers;

import static net.bytebuddy.matcher.ElementMatchers.isAbstract;
import static net.bytebuddy.matcher.ElementMatchers.isDefaultMethod;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.MethodCall;

/** Delegating wrappers that are on no list of the agent's. Byte Buddy writes the hundreds of methods that only forward. */
public final class HandWritten {
    private static final Map<Class<?>, Class<?>> COMPLETED = new ConcurrentHashMap<>();

    public abstract static class WrappedConnection implements Connection {
        public Connection delegate;
        Runnable giveBack;

        @Override
        public Statement createStatement() throws SQLException {
            WrappedStatement wrapper = forwarding(WrappedStatement.class);
            wrapper.delegate = delegate.createStatement();
            return wrapper;
        }

        @Override
        public PreparedStatement prepareStatement(String sql) throws SQLException {
            return wrap(delegate.prepareStatement(sql));
        }

        @Override
        public void close() throws SQLException {
            if (giveBack == null) {
                delegate.close();
            } else {
                giveBack.run();
            }
        }
    }

    public abstract static class WrappedStatement implements Statement {
        public Statement delegate;

        @Override
        public ResultSet getResultSet() throws SQLException {
            return wrap(delegate.getResultSet());
        }
    }

    public abstract static class WrappedPreparedStatement implements PreparedStatement {
        public PreparedStatement delegate;

        @Override
        public ResultSet executeQuery() throws SQLException {
            return wrap(delegate.executeQuery());
        }
    }

    public abstract static class WrappedResultSet implements ResultSet {
        public ResultSet delegate;
    }

    private HandWritten() {}

    static DataSource wrap(Source inner) {
        return new Source.Adapter(() -> lend(inner.get(), null));
    }

    static Connection lend(Connection inner, Runnable giveBack) {
        WrappedConnection wrapper = forwarding(WrappedConnection.class);
        wrapper.delegate = inner;
        wrapper.giveBack = giveBack;
        return wrapper;
    }

    static PreparedStatement wrap(PreparedStatement inner) {
        WrappedPreparedStatement wrapper = forwarding(WrappedPreparedStatement.class);
        wrapper.delegate = inner;
        return wrapper;
    }

    static ResultSet wrap(ResultSet inner) {
        WrappedResultSet wrapper = forwarding(WrappedResultSet.class);
        wrapper.delegate = inner;
        return wrapper;
    }

    /** An instance of a subclass in which each missing method has this body. */
    static <T> T completed(Class<T> partial, Implementation body) {
        Class<?> whole = COMPLETED.computeIfAbsent(
                partial,
                type -> new ByteBuddy()
                        .subclass(type)
                        .name(type.getName() + "Whole")
                        .method(isAbstract().or(isDefaultMethod()))
                        .intercept(body)
                        .make()
                        .load(type.getClassLoader())
                        .getLoaded());
        try {
            return partial.cast(whole.getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> T forwarding(Class<T> partial) {
        return completed(partial, MethodCall.invokeSelf().onField("delegate").withAllArguments());
    }
}
