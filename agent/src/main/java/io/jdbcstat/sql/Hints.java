package io.jdbcstat.sql;

/**
 * Tells the words of an optimiser hint that stay from those that may be a value. A hint is free text to the server, so
 * only what is known to be syntax or an object's name stays: a word before a bracket, a known hint, and the words in a
 * known hint's brackets.
 */
final class Hints {
    /**
     * The parts, between underscores, of the hints of Oracle, MySQL, pg_hint_plan, TiDB, HANA and Spark that take tables
     * and indexes, or nothing. Those that take a value, such as SET_VAR, OPT_PARAM and LABEL, must not be here.
     */
    private static final String KNOWN =
            "no use ignore force index full cluster hash merge nl join order ordered leading"
                    + " prefix suffix fixed asc desc ffs ss rs combine skip scan range optimization group by first all rows rule"
                    + " choose append noappend values parallel noparallel enable disable dml pq distribute cache nocache result"
                    + " unnest expand concat rewrite push pred subq materialize inline monitor driving site cardinality dynamic"
                    + " sampling gather plan statistics star transformation swap inputs bind aware row on dupkey aj sj bka bnl"
                    + " icp mrr semijoin subquery derived condition pushdown inl agg stream straight broadcast mapjoin shuffle"
                    + " direct seqscan tidscan indexscan indexonlyscan bitmapscan nestloop hashjoin mergejoin memoize noseqscan"
                    + " notidscan noindexscan noindexonlyscan nobitmapscan nonestloop nohashjoin nomergejoin nomemoize";

    private int depth;
    private boolean known;

    void reset() {
        depth = 0;
        known = false;
    }

    /** Whether the lexer's current token is hidden. It must see every token of the hint. */
    boolean isValue(Lexer lexer, int token) {
        if (token == Token.WORD && depth == 0) {
            known = isKnown(lexer.sql, lexer.start, lexer.end);
            return !known && (lexer.nextChar() != '(' || GeneratedNames.occurIn(lexer.sql, lexer.start, lexer.end));
        }
        if (token == Token.WORD || token == Token.QUOTED_NAME) {
            return !known || depth == 0;
        }
        depth = Math.max(0, depth + (token == '(' ? 1 : token == ')' ? -1 : 0));
        known &= depth > 0;
        return token == Token.NUMBER || token == Token.STRING;
    }

    private static boolean isKnown(String sql, int start, int end) {
        int part = start;
        for (int at = start; at <= end; at++) {
            if (at == end || sql.charAt(at) == '_') {
                if (!Words.listed(KNOWN, sql, part, at)) {
                    return false;
                }
                part = at + 1;
            }
        }
        return true;
    }
}
