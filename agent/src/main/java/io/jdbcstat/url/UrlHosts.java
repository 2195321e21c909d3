package io.jdbcstat.url;

import io.jdbcstat.sql.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the hosts in a JDBC URL. Whatever is not plainly a host and a port is refused, since it may be a password. */
final class UrlHosts {
    private static final int MAX_PORT_DIGITS = 5;

    private UrlHosts() {}

    /**
     * Hosts separated by commas, as {@code host:port,host:port}; null if one is malformed.
     *
     * @param defaultPort added where none is given, so that both spellings give one label; may be empty
     */
    static @Nullable String list(String hosts, String defaultPort) {
        List<String> shown = new ArrayList<>();
        for (String entry : hosts.split(",", -1)) {
            String host = one(entry.strip(), defaultPort);
            if (host == null) {
                return null;
            }
            shown.add(host);
        }
        return String.join(",", shown);
    }

    /**
     * The hosts in bracketed pairs, as {@code host:port,host:port}: Oracle's {@code (ADDRESS=(HOST=h)(PORT=1))} and
     * MySQL's {@code address=(host=h)(port=1)} or {@code (host=h,port=1)}.
     */
    static @Nullable String described(String description, String defaultPort) {
        List<String> hosts = new ArrayList<>();
        String lower = description.toLowerCase(Locale.ROOT).replace(" ", "");
        for (String address : lower.replace("address=", "\n").split("\n", -1)) {
            String host = UrlProperties.value(address, "(),", "host");
            String port = UrlProperties.value(address, "(),", "port");
            if (host != null) {
                hosts.add(bracketed(host) + (port == null ? "" : ":" + port));
            }
        }
        return hosts.isEmpty() ? null : list(String.join(",", hosts), defaultPort);
    }

    /** MySQL's list of hosts, each either plain or {@link #described}, which may stand in square brackets. */
    static @Nullable String mixed(String hosts, String defaultPort) {
        boolean enclosed = hosts.startsWith("[") && hosts.endsWith("]");
        String entries = (enclosed ? hosts.substring(1, hosts.length() - 1) : hosts) + ",";
        List<String> shown = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i < entries.length(); i++) {
            char c = entries.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ',' && depth == 0) {
                String entry = entries.substring(start, i).strip();
                String host = entry.endsWith(")") ? described(entry, defaultPort) : one(entry, defaultPort);
                if (host == null) {
                    return null;
                }
                shown.add(host);
                start = i + 1;
            }
        }
        return String.join(",", shown);
    }

    /** Puts an IPv6 address in brackets. A host with its port, or a name and a password, has too few colons. */
    static String bracketed(String host) {
        return host.indexOf(':') != host.lastIndexOf(':') && !host.startsWith("[") ? "[" + host + "]" : host;
    }

    static boolean consistsOf(String text, String punctuation) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isLetterOrDigit(c) && punctuation.indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    static boolean isPort(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Words.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= MAX_PORT_DIGITS;
    }

    private static boolean startsWithIpv6(String host) {
        int end = UrlProperties.indexOfAny(host, "%]", 0);
        for (int i = 1; i < end; i++) {
            if ("0123456789abcdef:.".indexOf(host.charAt(i)) < 0) {
                return false;
            }
        }
        return host.indexOf(']') > 0;
    }

    private static @Nullable String one(String entry, String defaultPort) {
        boolean ipv6 = entry.startsWith("[");
        int hostEnd = UrlProperties.indexOfAny(entry, ":", ipv6 ? Math.max(0, entry.indexOf(']')) : 0);
        String host = entry.substring(0, hostEnd).toLowerCase(Locale.ROOT);
        String port = entry.substring(hostEnd);
        // SQL Server's instance follows a backslash, and has a port of its own.
        if (ipv6 ? !startsWithIpv6(host) || !consistsOf(host, "[]:.%_\\$") : !consistsOf(host, "._-\\$")) {
            return null;
        }
        if (port.isEmpty()) {
            port = defaultPort.isEmpty() || host.indexOf('\\') >= 0 ? "" : ":" + defaultPort;
        } else if (port.charAt(0) != ':' || !isPort(port.substring(1))) {
            return null;
        }
        return (host.isEmpty() ? "localhost" : host) + port;
    }
}
