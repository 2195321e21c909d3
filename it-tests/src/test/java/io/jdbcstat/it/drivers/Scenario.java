package io.jdbcstat.it.drivers;

import java.lang.reflect.Method;

/**
 * Runs one static method of a fixture, which takes the URL and a {@link Ledger}. Arguments: URL, class, method.
 */
final class Scenario {
    private Scenario() {}

    public static void main(String[] arguments) throws Exception {
        Method scenario = Class.forName(arguments[1]).getDeclaredMethod(arguments[2], String.class, Ledger.class);
        try (Ledger ledger = new Ledger()) {
            scenario.invoke(null, arguments[0], ledger);
        }
        // Not every library's threads are daemons.
        System.exit(0);
    }
}
