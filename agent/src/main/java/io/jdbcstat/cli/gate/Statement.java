package io.jdbcstat.cli.gate;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.url.JdbcUrl;
import java.util.Comparator;
import java.util.Locale;

/**
 * A statement apart from the database and the user that ran it, whose names may change with each run.
 *
 * @param product names the dialect as the JDBC URL did, since "hsqldb" says more than the dialect that it shares
 */
record Statement(Key key, String product, String text) {
    static final Comparator<Statement> ORDER = Comparator.comparing(Statement::text)
            .thenComparing(Statement::product)
            .thenComparingLong(statement -> statement.key.id);

    /** Statements match when their dialects and the fingerprints of their texts do. */
    record Key(Dialect dialect, long id) {}

    /**
     * The statement that today's rules make of a stored text.
     *
     * @param db a database's label, or only the product that it starts with
     * @param storedId stands in for the fingerprint of a text that was cut
     */
    static Statement of(String db, String text, long storedId, Normaliser normaliser) {
        Dialect dialect = JdbcUrl.dialectOf(db);
        long id = Normaliser.isCut(text)
                ? storedId
                : normaliser.renormalise(text, dialect).id();
        String product = dialect == Dialect.UNKNOWN ? dialect.name() : db.split("[:+]", 2)[0];
        return new Statement(
                new Key(dialect, id), product.toLowerCase(Locale.ROOT), normaliser.withoutValues(text, dialect));
    }

    /** Of two spellings of one statement, the same one whichever came first. */
    Statement orEarlier(Statement other) {
        return ORDER.compare(this, other) <= 0 ? this : other;
    }
}
