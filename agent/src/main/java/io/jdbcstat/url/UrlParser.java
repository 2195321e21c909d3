package io.jdbcstat.url;

import static io.jdbcstat.url.ConnectOptions.decoded;
import static io.jdbcstat.url.UrlProperties.indexOfAny;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.ShownText;
import io.jdbcstat.sql.Words;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Takes one JDBC URL apart.
 *
 * <p>A label is built from parts that were recognised, never by removing what looks secret. Passwords are often not
 * escaped, so where a URL can be read in two ways and one of them makes a part a password, the label is the scheme
 * alone.
 */
public final class UrlParser {
    public static final int MAX_LABEL_CHARS = 256;

    private static final int MAX_URL_CHARS = 16_384;
    private static final int MAX_SCHEME_CHARS = 32;
    private static final String UNKNOWN = "unknown";

    /** Prefixes of drivers that pass the rest of the URL on to another. */
    private static final String WRAPPERS =
            "jdbc p6spy log4jdbc otel tracing aws-wrapper jdbc-secretsmanager tc jtds microsoft";

    /** What may stand between the product and its {@code //}. */
    private static final String MODES = "loadbalance replication sequential failover aurora aws iam tcp ssl hsql hsqls"
            + " http https net thin tds load-balance load-balance-read load_balance_read";

    private final String scheme;
    private final Dialect dialect;
    private final @Nullable Properties properties;
    private ConnectOptions options;
    /** The user that stands before the host, or in its description. */
    private @Nullable String user;

    private UrlParser(String scheme, @Nullable Properties properties) {
        this.scheme = scheme;
        this.dialect = Dialect.ofSubprotocol(scheme);
        this.properties = properties;
        options = new ConnectOptions(scheme, "", properties);
    }

    static JdbcUrl parse(String wholeUrl, @Nullable Properties properties) {
        String url = wholeUrl.strip();
        int start = 0;
        int colon = url.indexOf(':');
        while (colon >= 0 && Words.listed(WRAPPERS, url, start, colon) && !url.startsWith("//", colon + 1)) {
            start = colon + 1;
            colon = url.indexOf(':', start);
        }
        // Without jdbc: or :// the first word could be anything, such as a user name.
        boolean isUrl = start > 0 || (colon > 0 && url.startsWith("//", colon + 1));
        int schemeEnd = colon < 0 ? url.length() : colon;
        String scheme = schemeEnd - start > MAX_SCHEME_CHARS ? "" : url.substring(start, schemeEnd);
        if (!isUrl || scheme.isEmpty() || !UrlHosts.consistsOf(scheme, "+-._")) {
            return new UrlParser(UNKNOWN, properties).result(UNKNOWN);
        }
        UrlParser parser = new UrlParser(scheme.toLowerCase(Locale.ROOT), properties);
        String place = colon < 0 || url.length() > MAX_URL_CHARS ? null : parser.place(url.substring(colon + 1));
        return parser.result(place == null ? parser.scheme : parser.scheme + ":" + place);
    }

    private JdbcUrl result(String label) {
        String option = options.user();
        String name = option == null || (user != null && dialect.isMysql()) ? user : option;
        boolean ansi = dialect == Dialect.MYSQL && options.setsAnsiQuotes();
        return new JdbcUrl(bounded(label), name == null ? null : bounded(name), ansi ? Dialect.MYSQL_ANSI : dialect);
    }

    /** The label after the scheme and its colon; null if the form is not known. */
    private @Nullable String place(String rest) {
        if (dialect == Dialect.ORACLE) {
            return oracle(rest);
        }
        int colon = rest.indexOf(':');
        boolean hasMode = colon > 0 && Words.listed(MODES, rest, 0, colon) && rest.startsWith("//", colon + 1);
        if (scheme.equals("sybase") && !hasMode && colon > 0 && Words.listed("tds", rest, 0, colon)) {
            return server(rest.substring(colon + 1));
        }
        if (scheme.equals("snowflake") && (rest.startsWith("//https://") || rest.startsWith("//http://"))) {
            return server(rest.substring(colon + 3));
        }
        if (scheme.equals("postgresql") && rest.equals("//")) {
            return place("/");
        }
        if (hasMode || (rest.startsWith("//") && dialect != Dialect.SQLITE)) {
            return server(rest.substring(hasMode ? colon + 3 : 2));
        }
        if (scheme.equals("cloudspanner")) {
            // Without a host, the path alone names the database.
            String database = rest.startsWith("/") ? readTail(rest) : "";
            return database.startsWith("projects/") && isDatabase(database) ? "/" + database : null;
        }
        if (Words.listed("h2 sqlite hsqldb derby duckdb", scheme)) {
            return embedded(rest);
        }
        // PostgreSQL and DB2 take a bare database name.
        int end = indexOfAny(rest, "?:;", 0);
        String database = rest.startsWith("/") && end == 1 ? "" : rest.substring(0, end);
        boolean known = scheme.equals("db2") || (scheme.equals("postgresql") && !rest.startsWith(":", end));
        if (!known || !isDatabase(database) || hasStrayAt(rest, 0)) {
            return null;
        }
        readOptions(rest.substring(end));
        return dialect == Dialect.POSTGRESQL ? label(options.hosts(null, defaultPort()), database) : database;
    }

    private @Nullable String embedded(String rest) {
        int end = indexOfAny(rest, ";?", 0);
        String path = rest.substring(0, end);
        readOptions(rest.substring(end));
        boolean hasUserInfo = (path.contains("//") && rest.contains("@")) || (path.contains("@") && path.contains(":"));
        return path.isEmpty() || hasUserInfo || path.indexOf('=') >= 0 ? null : path;
    }

    /** {@code [user[:password]@]hosts[/database][properties]} */
    private @Nullable String server(String rest) {
        int bracket = rest.indexOf('(');
        if (dialect.isMysql() && bracket >= 0 && bracket < indexOfAny(rest, "/?;", 0)) {
            String before = rest.substring(0, bracket).toLowerCase(Locale.ROOT);
            if (bracket == 0 || ",[@".indexOf(rest.charAt(bracket - 1)) >= 0 || before.endsWith("address=")) {
                return describedServer(rest, before.lastIndexOf('@'));
            }
        }
        // An @ after "password=" or "user=" is part of that value.
        int at = rest.lastIndexOf('@', UrlProperties.firstThatMayHoldAt(rest));
        if (at < 0) {
            return hostsAndDatabase(rest);
        }
        int firstValue = rest.indexOf('=', indexOfAny(rest, "?;&", 0));
        if (firstValue >= 0 && firstValue < at) {
            // Either host/db?x=a@b or user:1234?x=a@host.
            return rest.lastIndexOf(':', firstValue) >= 0 || rest.indexOf('@') < firstValue
                    ? null
                    : hostsAndDatabase(rest);
        }
        int nameEnd = Math.min(at, indexOfAny(rest, ":/?;", 0));
        if (nameEnd == at || rest.charAt(nameEnd) == ':') {
            user = plainName(decoded(rest.substring(0, nameEnd)));
        }
        return hostsAndDatabase(rest.substring(at + 1));
    }

    private @Nullable String hostsAndDatabase(String rest) {
        int hostsEnd = indexOfAny(rest, "/?;", 0);
        String hosts = rest.substring(0, hostsEnd);
        if (dialect.isMysql() && hosts.startsWith("[") && hosts.endsWith("]") && hosts.indexOf(',') > 0) {
            hosts = hosts.indexOf(']') == hosts.length() - 1 ? hosts.substring(1, hosts.length() - 1) : hosts;
        }
        String database = readTail(rest.substring(hostsEnd));
        return label(options.hosts(hosts, defaultPort()), database);
    }

    /** MySQL's hosts as pairs in brackets, among which may be a password. */
    private @Nullable String describedServer(String rest, int userInfoEnd) {
        int depth = 0;
        int end = userInfoEnd + 1;
        for (; end < rest.length() && (depth > 0 || "/?".indexOf(rest.charAt(end)) < 0); end++) {
            depth += rest.charAt(end) == '(' ? 1 : rest.charAt(end) == ')' ? -1 : 0;
        }
        String description = rest.substring(userInfoEnd + 1, end);
        // A bracket in a password ends the description early, and leaves the true end in the tail.
        if (depth != 0 || rest.substring(end, indexOfAny(rest, "?", end)).indexOf(')') >= 0 || hasStrayAt(rest, end)) {
            return null;
        }
        user = userInfoEnd < 0
                ? plainName(UrlProperties.value(description, "(),", "user"))
                : plainName(decoded(rest.substring(0, Math.min(userInfoEnd, indexOfAny(rest, ":", 0)))));
        return withDatabase(UrlHosts.mixed(description, defaultPort()), rest.substring(end));
    }

    private @Nullable String withDatabase(@Nullable String hosts, String tail) {
        return label(hosts, readTail(tail));
    }

    /** Takes the options from what follows the hosts, and returns the database that stands before them. */
    private String readTail(String tail) {
        if (scheme.equals("teradata") && tail.startsWith("/")) {
            // Its path is a list of properties, with commas between them.
            readOptions("," + tail.substring(1));
            return "";
        }
        // DB2 and Informix start their properties with a colon; H2's tcp://host/mem:shop has one in its path.
        int end = indexOfAny(tail, Words.listed("h2 derby", scheme) ? "?;" : "?;:&", 0);
        readOptions(tail.substring(end));
        return end == 0 ? "" : decoded(tail.substring(1, end));
    }

    private @Nullable String label(@Nullable String hosts, String inPath) {
        if (hosts == null) {
            readOptions("");
            return null;
        }
        String instance = options.cloudInstance();
        String database = options.database(inPath);
        return "//" + (instance == null ? hosts : instance)
                + (!database.isEmpty() && isDatabase(database) ? "/" + database : "");
    }

    /** {@code thin:[user/password]@address}, where the address is a descriptor, a SID, a service or an alias. */
    private @Nullable String oracle(String rest) {
        int driverEnd = rest.indexOf(':');
        int at = oracleAddressStart(rest);
        if (driverEnd < 0 || at < driverEnd || !Words.listed("thin oci oci8 kprb", rest, 0, driverEnd)) {
            return null;
        }
        int nameEnd = Math.min(at, indexOfAny(rest, "/:", driverEnd + 1));
        user = plainName(rest.substring(driverEnd + 1, nameEnd).replace("\"", ""));
        String address = rest.substring(at + 1).strip();
        if (address.startsWith("(")) {
            String flat = address.replace('\n', ' ').replace('\r', ' ').replace('\t', ' ');
            String service = UrlProperties.value(flat, "()", "service_name sid");
            return withDatabase(UrlHosts.described(flat, defaultPort()), service == null ? "" : "/" + service);
        }
        int slashes = address.indexOf("//");
        boolean hasProtocol =
                slashes == 0 || (slashes > 0 && Words.listed("tcp: tcps: ldap: ldaps:", address, 0, slashes));
        String easy = hasProtocol ? address.substring(slashes + 2) : address;
        int end = indexOfAny(easy, "/?;", 0);
        String hosts = easy.substring(0, end);
        if (!hasProtocol && !easy.startsWith("/", end) && hosts.indexOf(':') < 0) {
            readOptions(easy.substring(end));
            return hosts.isEmpty() || !isDatabase(hosts) ? null : hosts;
        }
        int sid = hosts.lastIndexOf(':');
        boolean hasSid = sid > hosts.indexOf(']')
                && !easy.startsWith("/", end)
                && (!UrlHosts.isPort(hosts.substring(sid + 1)) || hosts.indexOf(':', hosts.indexOf(']') + 1) < sid);
        String tail = hasSid ? "/" + easy.substring(sid + 1) : easy.substring(end);
        // An LDAP name goes on with ,cn=OracleContext.
        int comma = tail.indexOf(',');
        return withDatabase(
                UrlHosts.list(hasSid ? hosts.substring(0, sid) : hosts, defaultPort()),
                comma >= 0 && comma < indexOfAny(tail, "?", 0) ? tail.substring(0, comma) : tail);
    }

    /** With credentials first, the last {@code @}; without, the first, since properties may follow. */
    private static int oracleAddressStart(String rest) {
        int first = rest.indexOf('@');
        if (first > 0 && rest.charAt(first - 1) == ':' && rest.indexOf(':') == first - 1) {
            return first;
        }
        int last = rest.lastIndexOf('@');
        int equals = first < 0 ? -1 : rest.indexOf('=', first);
        // The last one may be in a property, such as a wallet's password.
        return equals >= 0 && equals < last ? -1 : last;
    }

    private void readOptions(String parameters) {
        options = new ConnectOptions(scheme, parameters, properties);
    }

    /** Whether an {@code @} comes before any property's value, and so may end a password. */
    private static boolean hasStrayAt(String rest, int from) {
        int at = rest.indexOf('@', from);
        return at >= 0 && at < indexOfAny(rest, "=", from);
    }

    private String defaultPort() {
        return switch (scheme) {
            case "postgresql" -> "5432";
            case "mysql", "mariadb" -> "3306";
            case "sqlserver" -> "1433";
            case "oracle" -> "1521";
            default -> "";
        };
    }

    private static boolean isDatabase(String name) {
        return UrlHosts.consistsOf(name, " _-.$#~+/\\:");
    }

    /** Null for text in which a mistyped separator may have left a password. */
    static @Nullable String plainName(@Nullable String name) {
        return name != null && !name.isEmpty() && UrlHosts.consistsOf(name, " _-.$#@+\\[]'") ? name : null;
    }

    static String bounded(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length() && i <= MAX_LABEL_CHARS; i++) {
            shown.append(Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i));
        }
        return ShownText.cut(shown, MAX_LABEL_CHARS);
    }
}
