package io.jdbcstat.sql;

/** What holds for every input. It needs no test library, so that the fuzzer can use it. */
final class Invariants {
    /** Shared by all checks, so that state left over from one text would show in the next. */
    private static final ThreadLocal<Normaliser> REUSED = ThreadLocal.withInitial(Normaliser::new);

    private Invariants() {}

    static NormalisedSql check(String sql, Dialect dialect) {
        Normaliser fresh = new Normaliser();
        NormalisedSql result = fresh.normalise(sql, dialect);
        Normaliser reused = REUSED.get();
        require(reused.fingerprint(sql, dialect) == result.id(), "fingerprint differs from the id", sql, dialect);
        require(reused.literalsHash() == fresh.literalsHash(), "the literals' hash differs", sql, dialect);
        require(result.id() != 0 && result.id() != 1, "reserved id", sql, dialect);
        require(result.text().length() <= Normaliser.MAX_TEXT_CHARS, "text too long", sql, dialect);
        return result;
    }

    static void require(boolean holds, String fault, String input, Dialect dialect) {
        if (!holds) {
            throw new AssertionError(fault + " in " + dialect + ": " + input);
        }
    }
}
