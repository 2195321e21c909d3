package io.jdbcstat.publish.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What matters of an HTTP/1 request's head.
 *
 * @param query what follows the question mark, still encoded; empty if there is none
 * @param host in lower case and without its port; null only for HTTP/1.0
 * @param authorization empty if there is no such header
 */
record HttpRequest(
        String method, String path, String query, @Nullable String host, boolean acceptsGzip, String authorization) {
    /** Browsers send the cookies of everything else on localhost. */
    static final int MAX_HEAD_BYTES = 32 * 1024;

    private static final Pattern FIRST_LINE = Pattern.compile("(?<method>[A-Z]++) (?:(?i:http)://(?<host>[^/? ]++))?"
            + "(?<path>[^? ]*+)\\?*+(?<query>[^ ]*+) HTTP/1\\.(?<minor>\\d)");
    private static final Pattern GZIP = Pattern.compile("(?i)(?:^|[ ,])gzip(?! *+; *+q=0[.0]*+ *+(?:,|$))");
    private static final Pattern PORT = Pattern.compile(":\\d*+$");

    static final class Malformed extends Exception {
        private static final long serialVersionUID = 1;

        final HttpStatus status;

        Malformed(HttpStatus status, String message) {
            super(message);
            this.status = status;
        }
    }

    static HttpRequest read(InputStream in) throws IOException, Malformed {
        List<String> lines = readHead(in).lines().toList();
        Matcher first = FIRST_LINE.matcher(lines.get(0));
        if (!first.matches()) {
            throw new Malformed(HttpStatus.BAD_REQUEST, "This is not an HTTP/1 request.");
        }
        List<String> hosts = values(lines, "host:");
        if (hosts.size() > 1 || (hosts.isEmpty() && !first.group("minor").equals("0"))) {
            throw new Malformed(HttpStatus.BAD_REQUEST, "A request needs exactly one Host header.");
        }
        String host = first.group("host") != null || hosts.isEmpty() ? first.group("host") : hosts.get(0);
        return new HttpRequest(
                first.group("method"),
                first.group("path").isEmpty() ? "/" : first.group("path"),
                first.group("query"),
                host == null
                        ? null
                        : PORT.matcher(host.toLowerCase(Locale.ROOT)).replaceFirst(""),
                values(lines, "accept-encoding:").stream().anyMatch(GZIP.asPredicate()),
                values(lines, "authorization:").stream().findFirst().orElse(""));
    }

    /** Up to the first blank line after some text, without carriage returns. */
    private static String readHead(InputStream in) throws IOException, Malformed {
        StringBuilder head = new StringBuilder();
        for (int count = 0; count < MAX_HEAD_BYTES; count++) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            } else if (next == '\n' && !head.isEmpty() && head.charAt(head.length() - 1) == '\n') {
                return head.toString();
            } else if (head.isEmpty() && next != '\r' && next != '\n' && (next < 'A' || next > 'Z')) {
                // A TLS client would wait for ever for its turn to send a blank line.
                throw new Malformed(HttpStatus.BAD_REQUEST, "This port speaks plain HTTP/1 only.");
            } else if (next != '\r' && (next != '\n' || !head.isEmpty())) {
                head.append((char) next);
            }
        }
        throw new Malformed(
                HttpStatus.HEAD_TOO_LARGE, "A request's head may have " + MAX_HEAD_BYTES + " bytes at most.");
    }

    private static List<String> values(List<String> lines, String nameAndColon) {
        return lines.stream()
                .filter(line -> line.regionMatches(true, 0, nameAndColon, 0, nameAndColon.length()))
                .map(line -> line.substring(nameAndColon.length()).strip())
                .toList();
    }
}
