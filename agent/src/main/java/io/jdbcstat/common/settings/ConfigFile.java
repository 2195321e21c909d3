package io.jdbcstat.common.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Properties;

/** A properties file in UTF-8, in which a Windows path or a pattern may also be written with single backslashes. */
final class ConfigFile {
    private static final int MAX_BYTES = 1 << 20;
    private static final String NOT_TEXT = "it is not UTF-8 text of at most 1 MB";

    private ConfigFile() {}

    static Properties read(Path file) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        }
        String text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replace("\ufeff", "");
        } catch (CharacterCodingException otherEncoding) {
            throw new IOException(NOT_TEXT, otherEncoding);
        }
        if (bytes.length > MAX_BYTES || text.indexOf('\0') >= 0) {
            throw new IOException(NOT_TEXT);
        }
        StringBuilder escaped = new StringBuilder();
        BufferedReader lines = new BufferedReader(new StringReader(text));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            escaped.append(isEscaped(line) ? line : line.replace("\\", "\\\\")).append('\n');
        }
        Properties properties = new Properties();
        properties.load(new StringReader(escaped.toString()));
        return properties;
    }

    /** False if a backslash is not one that {@link Properties#store} writes in a setting, as in {@code C:\temp}. */
    private static boolean isEscaped(String line) {
        for (int at = line.indexOf('\\'); at >= 0 && at + 1 < line.length(); at = line.indexOf('\\', at + 2)) {
            if ("\\:=#! ".indexOf(line.charAt(at + 1)) < 0 && !isUnicodeEscape(line, at + 1)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isUnicodeEscape(String line, int at) {
        boolean valid = line.charAt(at) == 'u' && at + 4 < line.length();
        for (int digit = 1; valid && digit <= 4; digit++) {
            valid = HexFormat.isHexDigit(line.charAt(at + digit));
        }
        return valid;
    }
}
