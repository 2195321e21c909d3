package io.jdbcstat.sql;

/** The words that bear on grouping, by the part they play. They are the same in every dialect. */
final class Keywords {
    /** A name, or a keyword that can be taken for one. */
    static final int NONE = 0;
    /** An expression may follow, so a sign after it belongs to a number and NULL after it is a value. */
    static final int PREFIX = 1;
    /** An operator between two expressions. */
    static final int INFIX = 2;
    /** Starts a list of expressions, and so ends an ORDER BY or GROUP BY. */
    static final int CLAUSE = 3;
    /** A {@link #PREFIX} after an operand; elsewhere the name of a column. */
    static final int UNRESERVED_PREFIX = 4;
    /** A {@link #CLAUSE} after an operand; elsewhere the name of a column. */
    static final int UNRESERVED_CLAUSE = 5;
    /** A {@link #PREFIX} that also occurs in the name of a type. */
    static final int TYPE_PREFIX = 6;

    static final int IN = 7;
    static final int IS = 8;
    static final int NOT = 9;
    static final int NULL = 10;
    static final int BOOLEAN = 11;
    static final int ORDER = 12;
    static final int BY = 13;
    static final int VALUES = 14;
    /** MySQL's other spelling of VALUES, and a common name. */
    static final int VALUE = 15;

    static final int ARRAY = 16;
    static final int ROW = 17;
    static final int CAST = 18;
    /** A {@link #PREFIX} after which NULL is syntax. */
    static final int SET = 19;
    /** A procedure's name follows, and then arguments that no bracket encloses. */
    static final int EXECUTE = 20;
    /** A password may follow; see {@link Passwords}. */
    static final int SENSITIVE = 21;

    private static final int SLOT_BITS = 9;
    private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;
    private static final long[] WORDS = new long[SLOT_MASK + 1];
    private static final byte[] ROLES = new byte[SLOT_MASK + 1];

    static {
        // The commonest come first, and so are found at the first probe.
        add(CLAUSE, "select returning");
        add(PREFIX, "from where case when then else elsif elseif having distinct all default return if while");
        add(PREFIX, "for to using symmetric asymmetric both leading trailing variadic");
        add(PREFIX, "distinctrow straight_join sql_no_cache sql_calc_found_rows");
        add(INFIX, "and or like ilike between xor div regexp rlike glob");
        add(SET, "set on");
        add(UNRESERVED_CLAUSE, "limit");
        add(UNRESERVED_PREFIX, "offset nulls first next escape mod rows range groups placing zone");
        add(UNRESERVED_PREFIX, "increment start restart minvalue maxvalue absolute relative forward backward");
        add(TYPE_PREFIX, "interval with");
        add(EXECUTE, "exec execute");
        add(IN, "in");
        add(IS, "is");
        add(NOT, "not");
        add(NULL, "null");
        add(BOOLEAN, "true false");
        add(ORDER, "order group siblings");
        add(BY, "by");
        add(VALUES, "values");
        add(VALUE, "value");
        add(ARRAY, "array");
        add(ROW, "row");
        add(CAST, "cast try_cast");
        add(SENSITIVE, Passwords.FIRST_WORDS);
    }

    private Keywords() {}

    /** The part played by the word with this {@link Words#value}. */
    static int role(long word) {
        for (int slot = slot(word); WORDS[slot] != 0; slot = (slot + 1) & SLOT_MASK) {
            if (WORDS[slot] == word) {
                return ROLES[slot];
            }
        }
        return NONE;
    }

    /** Whether a word of this role makes the operand before it part of a longer expression. */
    static boolean continuesExpression(int role) {
        return role == INFIX || role == IN || role == IS || role == NOT;
    }

    /** Whether a keyword of this role is also used as the name of a column. */
    static boolean mayBeName(int role) {
        return role == UNRESERVED_PREFIX || role == UNRESERVED_CLAUSE || role == TYPE_PREFIX || role == VALUE;
    }

    private static int slot(long word) {
        return (int) ((word * Hashing.MULTIPLIER) >>> (Long.SIZE - SLOT_BITS));
    }

    private static void add(int role, String list) {
        for (int from = 0; from < list.length(); ) {
            int to = Words.endOfEntry(list, from);
            long word = Words.value(list, from, to);
            int slot = slot(word);
            while (WORDS[slot] != 0) {
                slot = (slot + 1) & SLOT_MASK;
            }
            WORDS[slot] = word;
            ROLES[slot] = (byte) role;
            from = to + 1;
        }
    }
}
