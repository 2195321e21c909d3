package io.jdbcstat.cli.top;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.show.text.TextTable;
import java.io.IOException;
import java.util.Optional;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jspecify.annotations.Nullable;

/** Finds out what the standard streams are connected to. */
public final class Terminals {
    /** JLine's native library needs a temporary folder that it can run from; without one, it calls stty. */
    private static final String PROVIDERS = "jni,exec";

    private Terminals() {}

    /** The terminal, if both input and output are one that can address its cursor. */
    public static @Nullable Terminal interactive() throws IOException {
        if (surelyPiped()
                || "dumb".equals(System.getenv("TERM"))
                || terminalOf(SystemStream.Input).isEmpty()
                || terminalOf(SystemStream.Output).isEmpty()) {
            return null;
        }
        Terminal terminal = builder().dumb(true).build();
        if (terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
            terminal.close();
            return null;
        }
        return terminal;
    }

    /** The terminal's; in a pipe, that of the variable {@code COLUMNS} if it is set. */
    public static int outputWidth() {
        int width = surelyPiped()
                ? 0
                : terminalOf(SystemStream.Output)
                        .map(provider -> provider.systemStreamWidth(SystemStream.Output))
                        .orElse(0);
        if (width > 0) {
            return width;
        }
        String columns = System.getenv("COLUMNS");
        return columns != null && columns.matches("[1-9][0-9]{0,5}") ? Integer.parseInt(columns) : TextTable.ANY_WIDTH;
    }

    public static boolean errorIsTerminal() {
        return terminalOf(SystemStream.Error).isPresent();
    }

    @SuppressWarnings("SystemConsoleNull") // Only spares a pipe the loading of JLine, which has the last word.
    private static boolean surelyPiped() {
        return System.console() == null;
    }

    /** Empty if the stream is no terminal. */
    private static Optional<TerminalProvider> terminalOf(SystemStream stream) {
        return builder().getProviders(null, new IllegalStateException()).stream()
                .findFirst()
                .filter(provider -> provider.isSystemStream(stream));
    }

    private static TerminalBuilder builder() {
        return TerminalBuilder.builder()
                .system(true)
                .providers(PROVIDERS)
                .ffm(false)
                .encoding(UTF_8)
                .stdinEncoding(UTF_8)
                .stdoutEncoding(UTF_8)
                // The probe for it would eat keys that were typed ahead.
                .graphemeCluster(false);
    }
}
