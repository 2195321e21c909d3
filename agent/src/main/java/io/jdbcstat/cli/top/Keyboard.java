package io.jdbcstat.cli.top;

import java.io.IOException;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/** Reads keys: a printable one as itself, and the others by a name of more than one character. */
final class Keyboard {
    static final String UP = "up";
    static final String DOWN = "down";
    static final String PAGE_UP = "page up";
    static final String PAGE_DOWN = "page down";
    static final String HOME = "home";
    static final String END = "end";
    static final String ENTER = "enter";
    static final String ESCAPE = "escape";
    static final String BACKSPACE = "backspace";
    static final String QUIT = "quit";

    private static final String OTHER = "other";
    private static final int CONTROL_C = 3;
    private static final int CONTROL_D = 4;
    private static final int ESC = 27;
    private static final int DELETE = 127;

    /** The rest of a key's sequence follows its escape at once; a person's next key does not. */
    private static final int SEQUENCE_WAIT_MS = 50;

    private final NonBlockingReader reader;

    Keyboard(NonBlockingReader reader) {
        this.reader = reader;
    }

    /** Null if none came in time. */
    @Nullable
    String next(long waitMs) throws IOException {
        int c = reader.read(waitMs);
        return switch (c) {
            case NonBlockingReader.READ_EXPIRED -> null;
            case NonBlockingReader.EOF, CONTROL_C, CONTROL_D -> QUIT;
            case '\r', '\n' -> ENTER;
            case '\b', DELETE -> BACKSPACE;
            case ESC -> afterEscape();
            default -> Character.isISOControl(c) ? OTHER : String.valueOf((char) c);
        };
    }

    private String afterEscape() throws IOException {
        int introducer = reader.peek(SEQUENCE_WAIT_MS);
        if (introducer != '[' && introducer != 'O') {
            return ESCAPE;
        }
        reader.read();
        StringBuilder sequence = new StringBuilder();
        int c;
        do {
            c = reader.read(SEQUENCE_WAIT_MS);
            sequence.append((char) c);
        } while (c >= '0' && c <= '?');
        return switch (sequence.toString()) {
            case "A" -> UP;
            case "B" -> DOWN;
            case "5~" -> PAGE_UP;
            case "6~" -> PAGE_DOWN;
            case "H", "1~", "7~" -> HOME;
            case "F", "4~", "8~" -> END;
            default -> OTHER;
        };
    }
}
