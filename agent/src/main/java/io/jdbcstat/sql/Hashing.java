package io.jdbcstat.sql;

/** The arithmetic of query ids. Any change to it needs a new {@link Normaliser#VERSION}. */
final class Hashing {
    /** The first 64 bits of the fraction of pi. */
    static final long SEED = 0x243F6A8885A308D3L;

    /** 2^64 divided by the golden ratio. */
    static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Of a longer literal, this many characters at each end are hashed. */
    static final int LITERAL_END_CHARS = 32;

    /** Keeps a symbol apart from a word of one letter. */
    private static final long SYMBOL_TAG = 1L << 62;

    private Hashing() {}

    /** Folds the two halves of a 128-bit product, so that every bit of the input reaches every bit of the result. */
    static long mix(long hash, long value) {
        long input = hash ^ value;
        return Math.multiplyHigh(input, MULTIPLIER) ^ (input * MULTIPLIER);
    }

    /** The value of a token that has no text of its own. */
    static long symbol(int token) {
        return SYMBOL_TAG | token;
    }

    /** The value of a token in which every character counts as it is. */
    static long exact(String sql, int start, int end) {
        long hash = mix(SEED, end - start);
        int i = start;
        for (; i + 3 <= end; i += 3) {
            hash = mix(hash, (long) sql.charAt(i) << 32 | (long) sql.charAt(i + 1) << 16 | sql.charAt(i + 2));
        }
        for (; i < end; i++) {
            hash = mix(hash, sql.charAt(i));
        }
        return hash;
    }

    static long id(long hash) {
        long id = mix(hash, symbol(Token.END));
        return id >>> 1 == 0 ? id + 2 : id;
    }

    /** Adds one literal to a hash of literals. The result is never 0. */
    static int withLiteral(int literals, String sql, int start, int end) {
        int hash = 0;
        int head = Math.min(end, start + LITERAL_END_CHARS);
        for (int i = start; i < head; i++) {
            hash = 31 * hash + sql.charAt(i);
        }
        for (int i = Math.max(head, end - LITERAL_END_CHARS); i < end; i++) {
            hash = 31 * hash + sql.charAt(i);
        }
        return withLiteral(literals, hash + end - start);
    }

    static int withLiteral(int literals, int literal) {
        int hash = (literals + literal) * (int) MULTIPLIER;
        return hash == 0 ? 1 : hash;
    }
}
