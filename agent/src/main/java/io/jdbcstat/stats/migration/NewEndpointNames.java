package io.jdbcstat.stats.migration;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Before normaliser 3, a request for a JSP under Tomcat's wildcard was named by its path, with {@code /*} after it.
 * Nothing stored tells that from a servlet's mapping, except a second part that no developer would write there.
 */
final class NewEndpointNames {
    private static final Pattern PATH_AS_MAPPING = Pattern.compile(
            "([A-Z]+) /[^/{]*+/(?=[^{]*?(?:[@=;% ]|\\.jsp|\\d{4}|\\d[a-zA-Z]{1,9}\\d|\\d[a-zA-Z]{4}))[^{]*/\\*");

    private NewEndpointNames() {}

    static String of(String old) {
        Matcher path = PATH_AS_MAPPING.matcher(old);
        return path.matches() ? path.group(1) + " *.jsp" : old;
    }
}
