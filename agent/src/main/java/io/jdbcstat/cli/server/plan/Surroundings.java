package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ReadOnlySession;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings under which the application's statements are planned, as far as the server knows them.
 *
 * @param role the application's; null if it is unknown, or unknown to the server
 * @param mayBecome whether we have all the rights of that role anyway, and so gain none by taking it
 * @param pathIsGiven whether the user has said what the search path is
 * @param settings by name
 */
public record Surroundings(
        @Nullable String role, boolean mayBecome, boolean pathIsGiven, Map<String, String> settings) {
    private static final String SEARCH_PATH = "search_path";
    private static final Pattern SCHEMA = Pattern.compile("(?:\"[^\"]*+\")++|[^,\\s]++");

    /** The most particular setting comes last. */
    private static final String SETTINGS = """
            select name, reset_val, -1::int8, -1::int8 from pg_settings where name = 'search_path'
            union all
            select name, substr(assignment, length(name) + 2), setrole::int8, setdatabase::int8
            from pg_db_role_setting, unnest(setconfig) assignment join pg_settings on name = split_part(assignment, '=', 1)
            where (setdatabase = 0 or setdatabase = (select oid from pg_database where datname = current_database()))
              and (setrole = 0 or setrole = (select oid from pg_roles where rolname = ?))
              and (name in ('search_path', 'work_mem', 'max_parallel_workers_per_gather') or category like 'Query Tuning%')
              and context = 'user'
            order by 3, 4""";

    /**
     * @param login the user whose settings hold, also after SET ROLE
     * @param givenPath the URL's {@code currentSchema}
     */
    static Surroundings read(
            ReadOnlySession session, @Nullable String login, @Nullable String role, @Nullable String givenPath)
            throws SQLException {
        Map<String, String> settings = new LinkedHashMap<>();
        session.queryAlone(SETTINGS, row -> Map.entry(row.getString(1), row.getString(2)), Objects.toString(login, ""))
                .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
        List<Boolean> mayBecome = session.queryAlone(
                "select pg_has_role(oid, 'usage') and not rolsuper from pg_roles where rolname = ?",
                row -> row.getBoolean(1),
                Objects.toString(role, ""));
        String known = mayBecome.isEmpty() ? null : role;
        String path = givenPath != null ? givenPath : settings.getOrDefault(SEARCH_PATH, "");
        settings.put(
                SEARCH_PATH,
                SCHEMA.matcher(path)
                        .replaceAll(schema -> Matcher.quoteReplacement(
                                known != null
                                                && Condition.unquoted(schema.group())
                                                        .equals("$user")
                                        ? '"' + known.replace("\"", "\"\"") + '"'
                                        : schema.group())));
        return new Surroundings(known, mayBecome.contains(true), givenPath != null, settings);
    }

    /** The schemas of the search path, not quoted. */
    List<String> path() {
        return SCHEMA.matcher(settings.getOrDefault(SEARCH_PATH, ""))
                .results()
                .map(MatchResult::group)
                .map(Condition::unquoted)
                .toList();
    }

    /** The same, with the application's role as ours. */
    Surroundings asItsRole() {
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put("role", Objects.requireNonNull(role));
        return new Surroundings(role, false, pathIsGiven, more);
    }

    boolean hasItsRole() {
        return settings.containsKey("role");
    }

    /** Until the transaction ends. */
    void enter(ReadOnlySession session) throws SQLException {
        session.query(
                "select set_config(name, setting, true) from unnest(?::text[], ?::text[]) given(name, setting)",
                row -> true,
                settings.keySet().toArray(String[]::new),
                settings.values().toArray(String[]::new));
    }
}
