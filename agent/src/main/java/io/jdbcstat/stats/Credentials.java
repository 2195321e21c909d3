package io.jdbcstat.stats;

import io.jdbcstat.url.JdbcUrl;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes credentials out of a name that someone configured. A pool or a label is often named after its URL. */
final class Credentials {
    /** To the next space that is not in SQL Server's braces or in quotes. */
    private static final String VALUE = "(?:\\{[^}]{0,200}+}|\"[^\"]{0,200}+\"|\\S)";

    /** One of JDBC, or another with a user or parameters. */
    private static final Pattern URL = Pattern.compile(
            "(?i)(?:jdbc:|(?<![a-z0-9+])[a-z][a-z0-9+]{0,30}+://(?=[^\\s@?;]{0,500}+[@?;]))" + VALUE + "++");

    private static final Pattern SECRET =
            Pattern.compile("(?i)((?:password|passwd|pass|pwd|secret|token|key|credentials?) ?= ?)" + VALUE + "++");
    private static final Pattern USER_AND_PASSWORD = Pattern.compile("(?<=\\w)([:/])(?!/)\\S{1,200}@");

    private Credentials() {}

    /** The text with each URL as its {@link JdbcUrl#label}, and {@code ?} for any other password. */
    static String removedFrom(String text) {
        if (text.indexOf(':') < 0 && text.indexOf('=') < 0 && text.indexOf('@') < 0) {
            return text;
        }
        String safe = URL.matcher(text)
                .replaceAll(url ->
                        Matcher.quoteReplacement(JdbcUrl.parse(url.group()).label()));
        safe = SECRET.matcher(safe).replaceAll("$1?");
        return USER_AND_PASSWORD.matcher(safe).replaceAll("$1?@");
    }
}
