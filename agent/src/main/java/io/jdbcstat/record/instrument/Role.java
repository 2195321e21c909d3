package io.jdbcstat.record.instrument;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JDBC interface that has methods to advise. */
enum Role {
    DRIVER("java/sql/Driver"),
    CONNECTION("java/sql/Connection"),
    STATEMENT("java/sql/Statement", "java/sql/PreparedStatement", "java/sql/CallableStatement"),
    RESULT_SET("java/sql/ResultSet"),
    DATABASE_METADATA("java/sql/DatabaseMetaData"),
    RESULT_METADATA("java/sql/ResultSetMetaData"),
    DATA_SOURCE("javax/sql/DataSource"),
    /** What a driver offers to application servers' pools. */
    POOLING(
            "javax/sql/PooledConnection",
            "javax/sql/XAConnection",
            "javax/sql/ConnectionPoolDataSource",
            "javax/sql/XADataSource"),
    XA_RESOURCE("javax/transaction/xa/XAResource"),
    /** The classes behind pgjdbc's {@code COPY}, which are told by their methods. */
    COPY;

    private static final Role[] ALL = values();

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> interfaces;

    Role(String... interfaces) {
        this.interfaces = List.of(interfaces);
    }

    static @Nullable Role ofInterface(String internalName) {
        for (Role role : ALL) {
            if (role.interfaces.contains(internalName)) {
                return role;
            }
        }
        return null;
    }
}
