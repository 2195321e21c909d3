package io.jdbcstat.load;

/** The built-in scripts of pgbench. */
public enum Script {
    SELECT_ONLY("select-only"),
    TPCB_LIKE("TPC-B-like");

    private final String label;

    Script(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
