package io.jdbcstat.sql;

import static io.jdbcstat.sql.Normaliser.DOT;
import static io.jdbcstat.sql.Normaliser.NOT;
import static io.jdbcstat.sql.Normaliser.OPERAND;
import static io.jdbcstat.sql.Normaliser.OPERATOR;
import static io.jdbcstat.sql.Normaliser.STATEMENT_START;
import static io.jdbcstat.sql.Normaliser.STRING;

import io.jdbcstat.sql.Dialect.Rule;

/**
 * The fast path of {@link Normaliser#fingerprint}: hashes a run of the commonest tokens in one loop, with its state
 * in locals, and stops before the first token that needs more thought. It adds no rule of its own:
 * {@link Normaliser#normalise} never uses it, and tests hold the two to the same result.
 */
final class Skimmer {
    private static final int GIVE_UP = -1;

    private final Output out;
    private final ChainFolder chains;

    // Set before a run, and read after it.
    int previous;
    int literals;

    Skimmer(Output out, ChainFolder chains) {
        this.out = out;
        this.chains = chains;
    }

    /**
     * Returns the position of the first token not taken, or the length of the text. The inner loops do not count up
     * to a limit: the JIT compiler would unroll them, which costs more than a word of a few letters repays.
     */
    @SuppressWarnings("AssignmentExpression") // keeps each inner loop to one read of the text
    int skim(String sql, int from, Dialect dialect) {
        long hash = out.hash;
        long term = chains.term;
        int previous = this.previous;
        int length = sql.length();
        int at = from;
        while (at < length) {
            char c = sql.charAt(at);
            int code = Words.code(c);
            int end = at + 1;
            int part = Part.NONE;
            long value;
            if (Words.isLetter(code)) {
                value = code;
                for (; (code = Words.code(c = Literals.charAt(sql, end, length))) != 0; end++) {
                    value = Words.extend(value, code);
                }
                if (end - at > Words.MAX_SHORT_CHARS || (c != ' ' && mayJoinWord(c))) {
                    break;
                }
                int entry = Keywords.entry(value);
                if (entry == 0) {
                    if (previous == STRING
                            || (previous == STATEMENT_START && dialect == Dialect.SQLSERVER)
                            || GeneratedNames.occurIn(sql, at, end)) {
                        break;
                    }
                    previous = OPERAND;
                } else {
                    int after = afterKeyword(entry, previous);
                    if (after == GIVE_UP) {
                        break;
                    }
                    part = Keywords.part(
                            entry, previous == OPERAND || previous == STRING, previous == STATEMENT_START, dialect);
                    previous = after;
                }
                if (c == ' ' && end < length) {
                    end++;
                }
            } else if (Words.isDigit(c)) {
                int digits = c;
                for (; Words.isDigit(c = Literals.charAt(sql, end, length)); end++) {
                    digits = 31 * digits + c;
                }
                boolean goesOn = c == '.' || Words.code(c) != 0 || mayJoinWord(c);
                if (goesOn || end - at > Hashing.LITERAL_END_CHARS) {
                    break;
                }
                literals = Hashing.withLiteral(literals, digits + end - at);
                value = Hashing.symbol(Token.VALUE);
                previous = OPERAND;
            } else if (c <= ' ') {
                at = end;
                continue;
            } else if (c == '=' || c == ',' || c == '*' || c == '<' || c == '>') {
                value = Hashing.symbol(c);
                previous = OPERATOR;
                part = c == ',' ? Part.BOUNDARY : Part.NONE;
                if (end < length && sql.charAt(end) == ' ') {
                    end++;
                }
            } else if (c == '(' || c == ')') {
                value = Hashing.symbol(c);
                previous = c == '(' ? OPERATOR : OPERAND;
                part = c == '(' ? Part.OPENING_BRACKET : Part.CLOSING_BRACKET;
            } else if (c == ';' && end == length) {
                at = end;
                break;
            } else {
                char next = Literals.charAt(sql, end, length);
                if (c == '.' && next != '.' && !Words.isDigit(next)) {
                    value = Hashing.symbol(c);
                    previous = DOT;
                } else if (c == '?' && next != '?' && !Words.isDigit(next)) {
                    value = Hashing.symbol(Token.VALUE);
                    previous = OPERAND;
                } else if (c == '\'' && previous != STRING && (end = plainQuoteEnd(sql, at, c)) != GIVE_UP) {
                    literals = Hashing.withLiteral(literals, sql, at, end);
                    value = Hashing.symbol(Token.VALUE);
                    previous = STRING;
                } else if (quotesName(c, dialect) && (end = plainQuoteEnd(sql, at, c)) != GIVE_UP) {
                    value = GeneratedNames.valueOfQuoted(sql, at, end);
                    previous = OPERAND;
                } else {
                    break;
                }
            }
            if (part == Part.NONE) {
                hash = Hashing.mix(hash, value);
                term = ChainFolder.extend(term, value);
            } else if (part <= Part.SELECT && chains.isFlat()) {
                hash = Hashing.mix(hash, value);
                chains.endTerm(term, part, value);
                term = 0;
            } else {
                out.hash = hash;
                chains.term = term;
                chains.add(part, Token.WORD, value);
                hash = out.hash;
                term = chains.term;
            }
            at = end;
        }
        out.hash = hash;
        chains.term = term;
        this.previous = previous;
        return at;
    }

    /** Counts the plain values, each with a comma after it, that follow the lexer's position, and moves past them. */
    int skimItems(Lexer lexer) {
        String sql = lexer.sql;
        int length = sql.length();
        int items = 0;
        while (true) {
            int start = lexer.end;
            while (start < length && sql.charAt(start) <= ' ') {
                start++;
            }
            char first = Literals.charAt(sql, start, length);
            int end = first == '?'
                    ? start + 1
                    : first == '\'' ? plainQuoteEnd(sql, start, first) : integerEnd(sql, start);
            if (end == GIVE_UP || Literals.charAt(sql, end, length) != ',') {
                return items;
            }
            if (first != '?') {
                literals = Hashing.withLiteral(literals, sql, start, end);
            }
            lexer.end = end + 1;
            items++;
        }
    }

    private static int integerEnd(String sql, int start) {
        int digits = Literals.charAt(sql, start, sql.length()) == '-' ? start + 1 : start;
        int end = digits;
        while (end < sql.length() && Words.isDigit(sql.charAt(end))) {
            end++;
        }
        return end == digits ? GIVE_UP : end;
    }

    /** Whether the character after a word continues it in some dialect, or makes it a string's or a UUID's start. */
    private static boolean mayJoinWord(char c) {
        return c >= 0x80 || c == '\'' || c == '"' || c == '#' || c == '@' || c == '&' || c == '-';
    }

    private static int afterKeyword(int entry, int previous) {
        if (previous == DOT || Keywords.looksAhead(entry)) {
            return GIVE_UP;
        }
        int role = Keywords.role(entry);
        if (role == Keywords.NONE) {
            return OPERAND;
        }
        if (role == Keywords.PREFIX || role == Keywords.INFIX || role == Keywords.CLAUSE) {
            return OPERATOR;
        }
        if (role == Keywords.UNRESERVED_PREFIX || role == Keywords.UNRESERVED_CLAUSE) {
            return previous == OPERAND || previous == STRING ? OPERATOR : OPERAND;
        }
        return role == Keywords.SET && previous != STATEMENT_START ? NOT : GIVE_UP;
    }

    private static boolean quotesName(char c, Dialect dialect) {
        return c == '"'
                ? !dialect.has(Rule.DOUBLE_QUOTED_STRINGS | Rule.QUOTED_NAMES_MAY_BE_STRINGS)
                : c == '`' && dialect.has(Rule.BACKTICK_NAMES);
    }

    /** The position after quoted text that ends at the next quote by every dialect's rules. */
    private static int plainQuoteEnd(String sql, int open, char quote) {
        int close = sql.indexOf(quote, open + 1);
        if (close < 0 || sql.charAt(close - 1) == '\\') {
            return GIVE_UP;
        }
        char next = Literals.charAt(sql, close + 1, sql.length());
        return next == quote || Words.isPart(next) || (quote == '\'' && StrayQuotes.mayStartPhrase(next))
                ? GIVE_UP
                : close + 1;
    }
}
