package io.jdbcstat.url;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Words;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a URL together with the properties passed beside it, and what they say about the server, the
 * database and the user. Where both name one thing, pgjdbc and MariaDB's driver follow the URL, and the others the
 * properties.
 */
final class ConnectOptions {
    private static final String DATABASE_NAMES = "databasename database dbname";

    /** ANSI_QUOTES, and the modes of MySQL and MariaDB that include it. */
    private static final String ANSI_MODES = "ansi_quotes ansi db2 maxdb mssql oracle postgresql";

    private final String scheme;
    /** Empty, or from the sign that starts them. */
    private final String parameters;

    private final @Nullable Properties properties;
    private final Set<String> propertyNames;

    ConnectOptions(String scheme, String parameters, @Nullable Properties properties) {
        this.scheme = scheme;
        this.parameters = parameters;
        this.properties = properties;
        propertyNames = properties == null ? Set.of() : properties.stringPropertyNames();
    }

    /** The hosts as {@link UrlHosts#list} gives them, from those that the URL names; null if one is malformed. */
    @Nullable
    String hosts(@Nullable String named, String defaultPort) {
        if (isPgjdbc()) {
            return pgjdbcHosts(named, defaultPort);
        }
        String hosts = named == null ? "" : named;
        if (scheme.equals("mysql")) {
            String port = or(get("port"), defaultPort);
            return UrlHosts.list(
                    hosts.isEmpty() ? or(get("host"), "") : hosts, UrlHosts.isPort(port) ? port : defaultPort);
        }
        return UrlHosts.list(
                Dialect.ofSubprotocol(scheme) == Dialect.SQLSERVER ? sqlServerHost(hosts) : hosts, defaultPort);
    }

    /** Google's socket factories ignore the host, and connect to the instance that is named here. */
    @Nullable
    String cloudInstance() {
        String name = get("cloudsqlinstance alloydbinstancename");
        if (name == null && or(get("socketfactoryclass"), "").startsWith("com.google.cloud.sql")) {
            name = get("socketfactoryconstructorarg");
        }
        name = name == null
                ? ""
                : name.substring(0, UrlProperties.indexOfAny(name, "?", 0)).replace('/', ':');
        return name.isEmpty() || !UrlHosts.consistsOf(name, ":-._") ? null : name;
    }

    /** Empty if there is none. */
    String database(String inPath) {
        if (isPgjdbc()) {
            return or(inUrl("dbname pgdbname"), or(inPath, or(inProperties("pgdbname"), or(user(), ""))));
        }
        if (scheme.equals("snowflake")) {
            String name = or(get("db database"), "");
            return name.startsWith("\"") ? name.replace("\"", "") : name.toUpperCase(Locale.ROOT);
        }
        String overriding = scheme.equals("mysql") ? get("dbname") : scheme.equals("mariadb") ? get("database") : null;
        return or(overriding, or(inPath, or(get(scheme.equals("sybase") ? "servicename" : DATABASE_NAMES), "")));
    }

    @Nullable
    String user() {
        String names = isPgjdbc() || Words.listed("mysql mariadb", scheme) ? "user" : "user username uid";
        String given = inProperties(names);
        String written = UrlParser.plainName(inUrl(names));
        return given == null || (written != null && urlWins()) ? written : given;
    }

    /** Whether the session starts in an {@code sql_mode} in which {@code "x"} is a name. */
    boolean setsAnsiQuotes() {
        String settings = or(get("sessionvariables"), "") + ";" + or(get("initsql"), "");
        settings = settings.toLowerCase(Locale.ROOT).replace("+", "").replace(" ", "");
        int assignment = settings.lastIndexOf("sql_mode=");
        if (assignment < 0) {
            return false;
        }
        int start = settings.indexOf('=', assignment) + 1;
        String value = settings.substring(start, UrlProperties.indexOfAny(settings, "=;", start));
        boolean ansi = false;
        for (int at = 0; at < value.length(); ) {
            int end = UrlProperties.indexOfAny(value, ",'\"()", at);
            ansi |= Words.listed(ANSI_MODES, value, at, end);
            at = end + 1;
        }
        return ansi && !value.contains("replace"); // REPLACE takes a mode away
    }

    /** A parameter overrides the URL's address, which overrides the properties. Hosts and ports are two lists. */
    private @Nullable String pgjdbcHosts(@Nullable String named, String defaultPort) {
        String address = UrlHosts.list(named == null ? "" : named, defaultPort);
        String hosts = or(inUrl("host pghost"), named == null ? or(inProperties("pghost"), "") : "");
        String ports = or(inUrl("port pgport"), named == null ? or(inProperties("pgport"), "") : "");
        if (address == null || (hosts.isEmpty() && ports.isEmpty())) {
            return address;
        }
        String[] addresses = address.split(",", -1);
        String[] hostList = hosts.split(",", -1);
        String[] portList = ports.split(",", -1);
        List<String> pairs = new ArrayList<>();
        for (int i = 0; i < (hosts.isEmpty() ? addresses.length : hostList.length); i++) {
            String old = addresses[Math.min(i, addresses.length - 1)];
            int colon = old.lastIndexOf(':') > old.indexOf(']') ? old.lastIndexOf(':') : old.length();
            String host = hosts.isEmpty() ? old.substring(0, colon) : UrlHosts.bracketed(hostList[i].strip());
            pairs.add(host
                    + (ports.isEmpty()
                            ? old.substring(colon)
                            : ":" + portList[Math.min(i, portList.length - 1)].strip()));
        }
        return UrlHosts.list(String.join(",", pairs), defaultPort);
    }

    /** {@code host\instance:port}, each of which an option overrides. An IPv6 address needs no brackets there. */
    private String sqlServerHost(String named) {
        int colon = named.lastIndexOf(':');
        boolean hasPort = colon > named.indexOf(']') && (named.startsWith("[") || colon == named.indexOf(':'));
        String server = or(get("servername server"), hasPort ? named.substring(0, colon) : named);
        int backslash = UrlProperties.indexOfAny(server, "\\", 0);
        String instance =
                or(server.substring(Math.min(backslash + 1, server.length())), or(get("instancename instance"), ""));
        String port = or(get("portnumber port"), hasPort ? named.substring(colon + 1) : "");
        return UrlHosts.bracketed(server.substring(0, backslash))
                + (instance.isEmpty() ? "" : "\\" + instance)
                + (port.isEmpty() ? "" : ":" + port);
    }

    private boolean isPgjdbc() {
        return scheme.equals("postgresql");
    }

    private boolean urlWins() {
        return scheme.equals("mariadb") || Dialect.ofSubprotocol(scheme) == Dialect.POSTGRESQL;
    }

    private @Nullable String get(String names) {
        String written = inUrl(names);
        String given = inProperties(names);
        return given == null || given.isEmpty() || (written != null && urlWins()) ? written : given;
    }

    private @Nullable String inUrl(String names) {
        boolean query = parameters.startsWith("?") || parameters.startsWith("&");
        String pairs = parameters.isEmpty() ? "" : parameters.substring(1);
        String value = UrlProperties.value(pairs, query ? "&" : parameters.startsWith(",") ? "," : ";", names);
        return value != null && query ? decoded(value) : value;
    }

    /** Of several names, the first that is there. */
    private @Nullable String inProperties(String names) {
        if (properties == null) {
            return null;
        }
        for (String name : names.split(" ", -1)) {
            for (String key : propertyNames) {
                if (key.equalsIgnoreCase(name)) {
                    return properties.getProperty(key);
                }
            }
        }
        return null;
    }

    static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    private static String or(@Nullable String value, String otherwise) {
        return value == null || value.isEmpty() ? otherwise : value;
    }
}
