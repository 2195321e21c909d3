package io.jdbcstat.cli.gate;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.sql.display.AnyOrder;
import io.jdbcstat.url.JdbcUrl;
import java.util.Comparator;
import java.util.Locale;

/**
 * A statement apart from the database and the user that ran it, whose names may change with each run.
 *
 * @param product names the dialect as the JDBC URL did, since "hsqldb" says more than the dialect that it shares
 * @param id its {@code queryid}
 */
record Statement(Key key, String product, long id, String text) {
    static final Comparator<Statement> ORDER = Comparator.comparing(Statement::text)
            .thenComparing(Statement::product)
            .thenComparingLong(Statement::id);

    /** Statements match when their dialects do, and their texts in any order of columns and conditions. */
    record Key(Dialect dialect, String form) {}

    /**
     * The statement that today's rules make of a stored text.
     *
     * @param db a database's label, or only the product that it starts with
     * @param storedId stands in for the fingerprint of a text that was cut
     */
    static Statement of(String db, String text, long storedId, Normaliser normaliser) {
        Dialect dialect = JdbcUrl.dialectOf(db);
        String product =
                (dialect == Dialect.UNKNOWN ? dialect.name() : db.split("[:+]", 2)[0]).toLowerCase(Locale.ROOT);
        String shown = normaliser.withoutValues(text, dialect);
        if (Normaliser.isCut(text)) {
            return new Statement(new Key(dialect, Long.toString(storedId)), product, storedId, shown);
        }
        NormalisedSql today = normaliser.renormalise(text, dialect);
        return new Statement(new Key(dialect, AnyOrder.of(today.text())), product, today.id(), shown);
    }

    /** Of two spellings of one statement, the same one whichever came first. */
    Statement orEarlier(Statement other) {
        return ORDER.compare(this, other) <= 0 ? this : other;
    }
}
