package io.jdbcstat.cli.server.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import io.jdbcstat.cli.server.SqlToken;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reduces our text of a statement and the server's digest to the same key: its names, keywords, operators and
 * brackets. The two fold runs of values differently, so a key has no values and no commas. An instance belongs to one
 * thread.
 */
final class DigestKeys {
    /** A digest spells each keyword in one way. */
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            entry("distinctrow", "distinct"),
            entry("some", "any"),
            entry("rlike", "regexp"),
            entry("integer", "int"),
            entry("int4", "int"),
            entry("int1", "tinyint"),
            entry("int2", "smallint"),
            entry("int3", "mediumint"),
            entry("middleint", "mediumint"),
            entry("int8", "bigint"),
            entry("float4", "float"),
            entry("float8", "double"),
            entry("dec", "decimal"),
            entry("character", "char"),
            entry("varcharacter", "varchar"),
            entry("substr", "substring"),
            entry("mid", "substring"),
            entry("current_timestamp", "now"),
            entry("localtimestamp", "now"),
            entry("localtime", "now"),
            entry("current_date", "curdate"),
            entry("current_time", "curtime"),
            entry("schema", "database"),
            entry("schemas", "databases"),
            entry("system_user", "user"),
            entry("session_user", "user"),
            entry("fields", "columns"),
            entry("stddev", "stddev_pop"),
            entry("std", "stddev_pop"),
            entry("variance", "var_pop"));

    /** A sign is part of a number for us, and not always for the server. */
    private static final Set<String> DROPPED = Set.of("?", "...", ",", "-", "true", "false", "default", "null");

    private static final Pattern QUOTED = Pattern.compile("`([^`]*+)`");

    /** Hints, the mark of further rows or values, and what the server makes of a string's prefix. */
    private static final Pattern NOISE =
            Pattern.compile("/\\*(?!!).*?\\*/|(?<=\\?), \\.\\.\\.|\\(_charset\\)|^EXECUTE (?=[A-Z]{4})");

    private static final int BYTES_PER_TOKEN = 2;
    private static final int MAX_NAME_BYTES = 64 + 2 * BYTES_PER_TOKEN;

    private final Normaliser normaliser = new Normaliser();

    /**
     * A key, or only its start.
     *
     * @param text each token with a space after it
     */
    record Key(String text, boolean isCut) {}

    Key ofOurs(String query) {
        boolean isCut = Normaliser.isCut(query);
        return key(isCut ? query.substring(0, query.indexOf("... [cut]")) : query, isCut);
    }

    /** A digest that ran out of room has no mark, so it counts as cut if one more name might not have fitted. */
    Key ofDigest(String digest, int maxBytes) {
        int bytes = BYTES_PER_TOKEN
                * digest.replace("?, ...", "?").replace("/* , ... */", "").split(" +", -1).length;
        for (Matcher name = QUOTED.matcher(digest); name.find(); ) {
            bytes += BYTES_PER_TOKEN + name.group(1).getBytes(UTF_8).length;
        }
        return key(digest, bytes + MAX_NAME_BYTES > maxBytes);
    }

    private Key key(String text, boolean isCut) {
        String plain = QUOTED.matcher(NOISE.matcher(text).replaceAll(" "))
                .replaceAll(name -> Matcher.quoteReplacement(name.group(1).replaceAll("[^\\w$?\\P{ASCII}]", "_")))
                .replace("(unknown)", "?")
                .replace("<>", "!=")
                .replaceAll("(?<!@)@(?!@)[\\w.$]+(?![\\w.$])", "@?")
                .replaceAll("\\b\\d+\\b", "?");
        List<String> tokens = SqlToken.split(
                        normaliser.normalise(plain, Dialect.MYSQL_ANSI).text())
                .stream()
                .map(token -> word(token.text()))
                .filter(token -> !DROPPED.contains(token))
                .toList();
        // What follows decides how the last tokens fold.
        int kept = isCut ? Math.max(0, tokens.size() - 2) : tokens.size();
        return new Key(tokens.stream().limit(kept).map(token -> token + " ").collect(Collectors.joining()), isCut);
    }

    private static String word(String token) {
        String word = token.replace("\"", "").toLowerCase(Locale.ROOT).replaceFirst("^sql_tsi_", "");
        return SYNONYMS.getOrDefault(word, word);
    }
}
