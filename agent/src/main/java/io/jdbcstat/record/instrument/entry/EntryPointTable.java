package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.begin;
import static io.jdbcstat.record.instrument.entry.Expression.constant;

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
        JaxRsEntryPoints.addTo(rows);
        JobEntryPoints.addTo(rows);
        TestEntryPoints.addTo(rows);
        return rows;
    }

    /** @param setting such as {@code com.acme.Billing#run} */
    static EntryPoint listed(String setting) {
        String type = setting.substring(0, setting.indexOf('#'));
        String method = setting.substring(type.length() + 1);
        return begin("method", DECLARED, type.replace('.', '/'), method).named(constant(type), constant(method));
    }
}
