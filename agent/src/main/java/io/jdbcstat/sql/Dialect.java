package io.jdbcstat.sql;

/** The lexical rules of one database product. */
public enum Dialect {
    POSTGRESQL,
    MYSQL,
    SQLSERVER,
    ORACLE,
    H2,
    SQLITE,
    UNKNOWN;

    /** The dialect for a JDBC subprotocol such as {@code mariadb}, in any letter case. */
    public static Dialect ofSubprotocol(String subprotocol) {
        return UNKNOWN;
    }
}
