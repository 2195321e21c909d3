package io.jdbcstat.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The lexical rules of one database product, at the server's default settings. */
public enum Dialect {
    POSTGRESQL(
            Rule.NESTED_COMMENTS | Rule.CR_ENDS_COMMENT | Rule.DOLLAR_STRINGS | Rule.AT_IS_OPERATOR,
            "postgres pgsql edb redshift yugabytedb cockroachdb greenplum opengauss gaussdb kingbase8 polardb duckdb"),
    MYSQL(Rule.MYSQL | Rule.DOUBLE_QUOTED_STRINGS, "mariadb tidb singlestore memsql starrocks doris drizzle"),
    /** MySQL with {@code ANSI_QUOTES}, where {@code "x"} is a name. */
    MYSQL_ANSI(Rule.MYSQL, ""),
    SQLSERVER(
            Rule.NESTED_COMMENTS
                    | Rule.CR_ENDS_COMMENT
                    | Rule.BRACKET_NAMES
                    | Rule.HASH_IN_NAMES
                    | Rule.QUOTED_NAMES_MAY_BE_STRINGS,
            "mssql microsoft jtds"),
    ORACLE(Rule.Q_STRINGS | Rule.HASH_IN_NAMES, "tibero"),
    H2(
            Rule.NESTED_COMMENTS
                    | Rule.CR_ENDS_COMMENT
                    | Rule.SLASH_COMMENTS
                    | Rule.DOLLAR_STRINGS
                    | Rule.BACKTICK_NAMES
                    | Rule.HASH_IN_NAMES,
            ""),
    SQLITE(Rule.BRACKET_NAMES | Rule.BACKTICK_NAMES | Rule.QUOTED_NAMES_MAY_BE_STRINGS, "libsql"),
    /** Products that quote as the SQL standard does, so that {@code "x"} is known to be a name. */
    STANDARD(
            Rule.NESTED_COMMENTS | Rule.CR_ENDS_COMMENT | Rule.Q_STRINGS | Rule.HASH_IN_NAMES,
            "db2 as400 derby firebird firebirdsql sap"),
    /** The same, but comments do not nest. */
    TRINO(Rule.CR_ENDS_COMMENT | Rule.Q_STRINGS | Rule.HASH_IN_NAMES, "presto hsqldb"),
    SNOWFLAKE(Rule.BACKSLASH_ESCAPES | Rule.SLASH_COMMENTS | Rule.DOLLAR_STRINGS | Rule.COLON_JOINS_NAMES, ""),
    CLICKHOUSE(
            Rule.NESTED_COMMENTS
                    | Rule.BACKSLASH_ESCAPES
                    | Rule.SLASH_COMMENTS
                    | Rule.HASH_COMMENTS
                    | Rule.DOLLAR_STRINGS
                    | Rule.BACKTICK_NAMES
                    | Rule.DIGITS_START_NAMES
                    | Rule.COLON_JOINS_NAMES,
            "ch"),
    VERTICA(Rule.NESTED_COMMENTS | Rule.CR_ENDS_COMMENT | Rule.DOLLAR_STRINGS | Rule.AT_IS_OPERATOR, ""),
    /** Hides whatever is a literal or a comment in any of the others. */
    UNKNOWN(
            Rule.DOUBLE_QUOTED_STRINGS
                    | Rule.HASH_COMMENTS
                    | Rule.SLASH_COMMENTS
                    | Rule.DOLLAR_STRINGS
                    | Rule.Q_STRINGS
                    | Rule.BACKTICK_NAMES,
            "");

    /** Rules that several products share. The lexer asks for a product by name where a rule is its alone. */
    static final class Rule {
        static final int NESTED_COMMENTS = 1;
        static final int CR_ENDS_COMMENT = 1 << 1;
        static final int HASH_COMMENTS = 1 << 2;
        static final int SLASH_COMMENTS = 1 << 3;
        static final int BACKSLASH_ESCAPES = 1 << 4;
        static final int DOUBLE_QUOTED_STRINGS = 1 << 5;
        static final int DOLLAR_STRINGS = 1 << 6;
        static final int Q_STRINGS = 1 << 7;
        static final int BRACKET_NAMES = 1 << 8;
        static final int BACKTICK_NAMES = 1 << 9;
        static final int HASH_IN_NAMES = 1 << 10;
        static final int DIGITS_START_NAMES = 1 << 11;
        static final int AT_IS_OPERATOR = 1 << 12;
        /** As in Snowflake's path {@code doc:name} and ClickHouse's parameter <code>{id:UInt8}</code>. */
        static final int COLON_JOINS_NAMES = 1 << 13;
        /** See {@link QuotedStrings}. */
        static final int QUOTED_NAMES_MAY_BE_STRINGS = 1 << 14;

        static final int MYSQL = BACKSLASH_ESCAPES | HASH_COMMENTS | BACKTICK_NAMES | DIGITS_START_NAMES;

        private Rule() {}
    }

    private final int rules;
    private final String aliases;

    Dialect(int rules, String aliases) {
        this.rules = rules;
        this.aliases = aliases;
    }

    /** The dialect for a JDBC subprotocol such as {@code mariadb}, in any letter case. */
    public static Dialect ofSubprotocol(String subprotocol) {
        String wanted = subprotocol.toLowerCase(Locale.ROOT);
        // MySQL's X DevAPI and DNS SRV forms, such as mysql+srv, name the product first.
        int plus = wanted.indexOf('+');
        String product = plus < 0 ? wanted : wanted.substring(0, plus);
        for (Dialect dialect : values()) {
            if (dialect.displayName().equals(product) || Words.listed(dialect.aliases, product)) {
                return dialect;
            }
        }
        return UNKNOWN;
    }

    /**
     * The dialect that a person means by one of {@link #names()} or by a product's subprotocol.
     *
     * @throws IllegalArgumentException for any other name, with a message that lists the valid ones
     */
    public static Dialect parse(String name) {
        String wanted = name.strip();
        Dialect dialect = ofSubprotocol(wanted);
        if (dialect == UNKNOWN && !wanted.equalsIgnoreCase(UNKNOWN.name())) {
            throw new IllegalArgumentException(
                    "'" + name + "' is not a dialect; use one of " + String.join(", ", names()));
        }
        return dialect;
    }

    /** One name for each dialect, for help texts. */
    public static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Dialect dialect : values()) {
            names.add(dialect.displayName());
        }
        return List.copyOf(names);
    }

    private String displayName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether this is MySQL or one of its relatives, with any quoting. */
    public boolean isMysql() {
        return this == MYSQL || this == MYSQL_ANSI;
    }

    boolean has(int rule) {
        return (rules & rule) != 0;
    }
}
