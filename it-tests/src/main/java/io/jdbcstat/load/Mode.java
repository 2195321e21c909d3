package io.jdbcstat.load;

import java.util.Locale;

/** The protocol modes of pgbench, as a JDBC application meets them. */
public enum Mode {
    /** A plain statement with its values in the text. */
    SIMPLE("preferQueryMode=simple"),

    /** Prepared, executed and closed each time. */
    EXTENDED("prepareThreshold=0"),

    /** Prepared once for each connection. */
    PREPARED("prepareThreshold=1");

    private final String pgjdbcProperty;

    Mode(String pgjdbcProperty) {
        this.pgjdbcProperty = pgjdbcProperty;
    }

    /** The URL property with which pgjdbc sends what pgbench sends in this mode. */
    public String pgjdbcProperty() {
        return pgjdbcProperty;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
