package io.jdbcstat.sql;

/**
 * The characters of unquoted words, and the value that stands for a word in the hash.
 *
 * <p>Up to ten ASCII characters are packed, six bits each and without their case, so the value of a keyword is the
 * keyword itself. A longer word is hashed ten characters at a time.
 */
final class Words {
    static final int BITS_PER_CHAR = 6;

    /** A packed value at least this large holds ten characters. */
    static final long FULL = 1L << 54;

    /** The last two are word characters in some dialects only. */
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz_0123456789$#@";

    private static final int LAST_STARTING_CODE = ALPHABET.indexOf('_') + 1;
    private static final int HASH_CODE = ALPHABET.indexOf('#') + 1;
    private static final int AT_CODE = ALPHABET.indexOf('@') + 1;
    private static final long NON_ASCII_TAG = 1L << 61;
    private static final byte[] CODES = new byte[256];

    static {
        for (int code = 1; code < HASH_CODE; code++) {
            char c = ALPHABET.charAt(code - 1);
            CODES[c] = (byte) code;
            CODES[Character.toUpperCase(c)] = (byte) code;
        }
    }

    private Words() {}

    /** The packed form of an ASCII character that continues a word in every dialect, or else 0. */
    static int code(char c) {
        return c < CODES.length ? CODES[c] : 0;
    }

    /** Whether a {@link #code} is that of a letter or the underscore. */
    static boolean starts(int code) {
        return code > 0 && code <= LAST_STARTING_CODE;
    }

    static boolean isStart(char c) {
        return c < 0x80 ? starts(CODES[c]) : !isBlank(c);
    }

    static boolean isPart(char c) {
        return c < 0x80 ? CODES[c] != 0 : !isBlank(c);
    }

    static boolean isDigit(char c) {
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
        long earlier = 0;
        long packed = 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (c >= 0x80) {
                earlier = Hashing.mix(Hashing.mix(earlier, packed), NON_ASCII_TAG | lowerCase(c));
                packed = 0;
                continue;
            }
            if (packed >= FULL) {
                earlier = Hashing.mix(earlier, packed);
                packed = 0;
            }
            packed = packed << BITS_PER_CHAR | (c == '#' ? HASH_CODE : c == '@' ? AT_CODE : CODES[c]);
        }
        return value(earlier, packed);
    }

    /** The value of a word from the hash of its full chunks, 0 if it has none, and its last chunk. */
    static long value(long earlier, long packed) {
        return earlier == 0 ? packed : Hashing.mix(earlier, packed);
    }

    /** Whether a word is in a list of lower-case words separated by spaces. */
    static boolean listed(String list, String word) {
        return listed(list, word, 0, word.length());
    }

    static boolean listed(String list, String text, int start, int end) {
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
