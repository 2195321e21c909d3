package io.jdbcstat.sql;

/**
 * The characters of unquoted words, and the value that stands for a word in the hash.
 *
 * <p>A word's value is a polynomial of its characters without their case, which costs one multiplication each.
 * Keywords are recognised by that value.
 */
public final class Words {
    /** Regular patterns of a thousand characters collide in any polynomial, so longer words are mixed fully. */
    static final int MAX_SHORT_CHARS = 128;

    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz_0123456789$";

    /** The first 64 bits of the fraction of e, made odd. Not the multiplier that then mixes the word in. */
    private static final long WORD_MULTIPLIER = 0xB7E151628AED2A6BL;

    private static final int LETTERS = 26;
    private static final byte[] CODES = new byte[256];

    static {
        for (int code = 1; code <= ALPHABET.length(); code++) {
            char c = ALPHABET.charAt(code - 1);
            CODES[c] = (byte) code;
            CODES[Character.toUpperCase(c)] = (byte) code;
        }
    }

    private Words() {}

    /** The number, the same in either case, of an ASCII character that continues a word in every dialect, or else 0. */
    static int code(char c) {
        return c < CODES.length ? CODES[c] : 0;
    }

    /** Whether a {@link #code} is that of a letter. */
    static boolean isLetter(int code) {
        return code > 0 && code <= LETTERS;
    }

    static boolean isStart(char c) {
        return c < 0x80 ? isLetter(CODES[c]) || c == '_' : !isBlank(c);
    }

    public static boolean isPart(char c) {
        return c < 0x80 ? CODES[c] != 0 : !isBlank(c);
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Control characters, Unicode's spaces and the byte order mark. Listed here so that no JDK differs. */
    static boolean isBlank(char c) {
        if (c <= 0xA0) {
            return c <= ' ' || c >= 0x7F;
        }
        return (c >= 0x2000 && c <= 0x200B)
                || c == 0x1680
                || c == 0x2028
                || c == 0x2029
                || c == 0x202F
                || c == 0x205F
                || c == 0x3000
                || c == 0xFEFF;
    }

    /** Lower case for Latin, Greek, Cyrillic and Armenian, whose case pairs are the same in every JDK. */
    static char lowerCase(char c) {
        if (c < 0x80) {
            return c >= 'A' && c <= 'Z' ? (char) (c + ('a' - 'A')) : c;
        }
        // The dotted capital I would turn into an ASCII letter.
        boolean stable = (c < 0x590 && c != 0x130) || (c >= 0x1E00 && c < 0x2000) || (c >= 0xFF21 && c <= 0xFF3A);
        return stable ? Character.toLowerCase(c) : c;
    }

    static long value(String text, int start, int end) {
        boolean isShort = end - start <= MAX_SHORT_CHARS;
        long value = 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            int code = code(c) != 0 ? code(c) : ALPHABET.length() + lowerCase(c);
            value = isShort ? extend(value, code) : Hashing.mix(value, code);
        }
        return value;
    }

    /** The value of a short word with one more character. */
    static long extend(long value, int code) {
        return value * WORD_MULTIPLIER + code;
    }

    /** Whether a word is in a list of lower-case words separated by spaces. */
    public static boolean listed(String list, String word) {
        return listed(list, word, 0, word.length());
    }

    public static boolean listed(String list, String text, int start, int end) {
        for (int from = 0; from < list.length(); ) {
            int to = endOfEntry(list, from);
            if (to - from == end - start && matches(list, from, text, start, end)) {
                return true;
            }
            from = to + 1;
        }
        return false;
    }

    static int endOfEntry(String list, int from) {
        int space = list.indexOf(' ', from);
        return space < 0 ? list.length() : space;
    }

    private static boolean matches(String list, int from, String text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (lowerCase(text.charAt(i)) != list.charAt(from + i - start)) {
                return false;
            }
        }
        return true;
    }
}
