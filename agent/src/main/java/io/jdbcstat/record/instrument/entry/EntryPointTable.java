package io.jdbcstat.record.instrument.entry;

import java.util.ArrayList;
import java.util.List;

/**
 * Every entry point that needs no setting. Where a framework calls the application's method, the row is the framework's
 * call: one class to change instead of hundreds, and it encloses the commit that a proxy makes after the method.
 */
final class EntryPointTable {
    private EntryPointTable() {}

    static List<EntryPoint> rows() {
        List<EntryPoint> rows = new ArrayList<>();
        ServletEntryPoints.addTo(rows);
        SpringRoutes.addTo(rows);
        JaxRsEntryPoints.addTo(rows);
        ServerEntryPoints.addTo(rows);
        JobEntryPoints.addTo(rows);
        TaskEntryPoints.addTo(rows);
        TestEntryPoints.addTo(rows);
        return rows;
    }
}
