package io.jdbcstat.sql;

/**
 * Finds passwords that are not written as strings, and so look like names.
 *
 * <p>{@code password} and {@code key} are also common column names, so they count only in statements about accounts
 * and encryption.
 */
final class Passwords {
    /** SQL Server's procedures that take a password, which may be unquoted. */
    private static final String PROCEDURES =
            "sp_addlogin sp_password sp_addapprole sp_setapprole sp_approlepassword sp_addlinkedsrvlogin";

    /** The words that this class must see, besides SET, to leave its idle state. */
    static final String FIRST_WORDS = "identified create alter modify grant connect pragma attach script runscript"
            + " administer backup restore recover validate encryption decryption authenticated encrypt decrypt "
            + PROCEDURES;

    private static final byte IDLE = 0;
    /** PASSWORD announces one. */
    private static final byte ACCOUNT = 1;
    /** Between IDENTIFIED and BY, or two words like them, such as Oracle's ENCRYPT USING. */
    private static final byte IDENTIFIED = 2;
    /** After IDENTIFIED WITH a plug-in: BY, USING, AS and REPLACE announce one too. */
    private static final byte PLUGIN = 3;
    /** SQLite's PRAGMA and ATTACH: KEY announces one. */
    private static final byte KEYED = 4;
    /** Any name may be one. */
    private static final byte ARGUMENTS = 5;
    /** USING and a slash announce one too. */
    private static final byte CONNECT = 6;
    /** After IDENTIFIED BY: REPLACE announces the old one. */
    private static final byte REPLACEABLE = 7;

    /** After SET PASSWORD FOR: the sign of equality announces one. */
    private static final byte OF_USER = 8;

    private byte mode;
    /** Oracle's ADMINISTER KEY MANAGEMENT: SECRET announces one, and so does SET after the old password. */
    private boolean keystore;

    private boolean announced;
    /** The next word looks as if it announced a password but does not. */
    private boolean skipWord;

    void reset() {
        mode = IDLE;
        keystore = false;
        announced = false;
        skipWord = false;
    }

    boolean isIdle() {
        return mode == IDLE;
    }

    /** Whether the lexer's current token is a password, in which case the token is extended over all of it. */
    boolean isPassword(Lexer lexer, int token) {
        if (announced) {
            return takeAnnounced(lexer, token);
        }
        if (mode == ARGUMENTS) {
            return token == Token.QUOTED_NAME || (token == Token.WORD && lexer.sql.charAt(lexer.start) != '@');
        }
        if (token == '/' && mode == CONNECT) {
            announced = true;
        } else if (token == '=' && mode == OF_USER) {
            announced = true;
            mode = REPLACEABLE;
        } else if (token == Token.WORD) {
            if (skipWord) {
                skipWord = false;
            } else {
                announced = announces(lexer);
                enterMode(lexer, false);
            }
        }
        return false;
    }

    private boolean announces(Lexer lexer) {
        if (mode == KEYED) {
            return lexer.is("key rekey hexkey hexrekey textkey textrekey");
        }
        if (lexer.is("password old_password mediapassword")) {
            return !lexer.nextIs("expire history reuse require for null identified");
        }
        if (keystore && (lexer.is("secret") || (mode == REPLACEABLE && lexer.is("set")))) {
            return true;
        }
        if (mode == IDENTIFIED) {
            mode = REPLACEABLE; // this word is BY or USING
            return true;
        }
        return switch (mode) {
            case REPLACEABLE -> lexer.is("replace");
            case PLUGIN -> lexer.is("by replace using as");
            case CONNECT -> lexer.is("using new confirm");
            default -> false;
        };
    }

    /** Looks at the lexer's current word for the start of a clause that holds a password. */
    void enterMode(Lexer lexer, boolean startsStatement) {
        if (lexer.is("identified")) {
            if (lexer.nextIs("by")) {
                mode = IDENTIFIED;
            } else if (lexer.nextIs("with via")) {
                mode = PLUGIN;
            }
        } else if (startsOracleSecret(lexer)) {
            mode = IDENTIFIED;
        } else if (lexer.is(PROCEDURES)) {
            mode = ARGUMENTS;
        } else if (startsStatement && lexer.is("pragma attach")) {
            mode = KEYED;
        } else if (startsStatement && lexer.is("connect")) {
            mode = CONNECT;
        } else if (startsStatement
                && lexer.is("set")
                && lexer.nextIs("password")
                && lexer.after("for", lexer.skip("password", lexer.end)) >= 0) {
            mode = OF_USER;
        } else if (mode == IDLE && concernsAccount(lexer, startsStatement)) {
            mode = ACCOUNT;
            keystore = lexer.is("administer");
        }
    }

    /** A wallet's password, or a pluggable database's transport secret. */
    private static boolean startsOracleSecret(Lexer lexer) {
        return (lexer.dialect == Dialect.ORACLE || lexer.dialect == Dialect.UNKNOWN)
                && (lexer.is("authenticated")
                        ? lexer.nextIs("by")
                        : lexer.is("encrypt decrypt") && lexer.nextIs("using"));
    }

    private static boolean concernsAccount(Lexer lexer, boolean startsStatement) {
        if (lexer.is("create alter modify")) {
            return lexer.nextIs("user role login group application server credential database system")
                    || (lexer.nextIs("restricted") && lexer.is("create"))
                    || lexer.nextAre("or", "replace", "user role");
        }
        if (lexer.is("encryption decryption")) {
            return lexer.nextIs("by password");
        }
        return startsStatement
                && (lexer.is("script runscript administer backup restore recover validate")
                        || (lexer.is("set") && lexer.nextIs("password role"))
                        || (lexer.is("grant") && lexer.nextIs("connect")));
    }

    private boolean takeAnnounced(Lexer lexer, int token) {
        if (token == '=' || token == '(') {
            return false;
        }
        announced = false;
        if (token == Token.WORD) {
            char next = lexer.nextChar();
            boolean stringFollows = next == '\'' || next == '"' || next == '(' || (next == '?' && lexer.shown);
            if (lexer.is("values password old_password") && stringFollows) {
                announced = true;
                return false;
            }
            if (lexer.is("random external") && lexer.nextIs("password store")) {
                skipWord = true;
                return false;
            }
        }
        if (token == ';' || token == ',' || token == ')' || token == Token.STRING) {
            return false;
        }
        if (token != Token.QUOTED_NAME) {
            // In CREATE USER password PASSWORD x, the first was the user's name.
            announced = lexer.extendToBlank() || (mode != REPLACEABLE && lexer.is("password"));
        }
        return true;
    }
}
