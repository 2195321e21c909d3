package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.SqlToken;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.EscapeSyntaxCallMode;

/**
 * A normalised text, turned back into one statement that PostgreSQL can parse. There is no other way to make one, so
 * whatever is sent for planning has passed {@link SafeSql}, apart from our own {@link StandIns}.
 */
public final class PlannableSql {
    /** Words that may be followed by a size in brackets, which cannot be a parameter. */
    private static final String[] SIZED = ("varchar char character varying bpchar numeric decimal float bit varbit"
                    + " time timetz timestamp timestamptz interval current_time current_timestamp localtime"
                    + " localtimestamp")
            .split(" ", -1);

    /** Types that may stand before a literal, as in {@code date '2030-01-01'}, but not before a parameter. */
    private static final String[] LITERAL_TYPES = ("date time timetz timestamp timestamptz interval uuid json jsonb"
                    + " text varchar char bytea inet cidr numeric decimal boolean bool int integer bigint point")
            .split(" ", -1);

    /** With {@code $k} for the k-th of {@link #values}, some of which are no longer in it. */
    private final String template;

    private final List<Value> values;
    private final boolean typesAreKnown;
    private final List<String> notes;

    /** For each parameter of the text, its place in {@link #values}. */
    private final List<Integer> places = new ArrayList<>();

    private final String text;

    private PlannableSql(String template, List<Value> values, boolean typesAreKnown, List<String> notes)
            throws ServerException {
        List<SqlToken> tokens = new ArrayList<>(SqlToken.split(template));
        // Again, since a rewrite may have joined two harmless tokens.
        SafeSql.check(tokens);
        this.template = template;
        this.values = values;
        this.typesAreKnown = typesAreKnown;
        this.notes = notes;
        tokens.replaceAll(token -> new SqlToken(sent(token), token.spaced()));
        this.text = SqlToken.join(tokens);
    }

    /**
     * Refuses a text that is cut, or is not plainly one statement that can be planned.
     *
     * @param types a binding's; empty if none is known
     * @param rowsPerCall null if unknown
     */
    public static PlannableSql of(String normalised, List<String> types, @Nullable Double rowsPerCall)
            throws ServerException {
        if (SqlToken.isCut(normalised)) {
            throw new ServerException("our text of it was cut, so it cannot be planned; run EXPLAIN on the whole"
                    + " statement yourself");
        }
        SafeSql.check(SqlToken.split(normalised));
        EditedSql numbered = new EditedSql(normalised);
        Values values = new Values(numbered, types);
        Folds.expand(numbered, values);
        for (int i = 0; i < numbered.size(); i++) {
            if (numbered.at(i - 1).is("}") && numbered.at(i).text().matches("\\d+")) {
                // Without the brace it would become part of a parameter's number.
                numbered.replace(i, i + 1, " " + numbered.at(i).text());
            }
        }
        EditedSql sql = new EditedSql(DriverEscapes.replace(numbered.text(), EscapeSyntaxCallMode.SELECT));
        dropSizes(sql);
        castTypedLiterals(sql);
        List<String> notes = StandIns.put(sql, values, rowsPerCall);
        SharedValues.unite(sql);
        return new PlannableSql(sql.text(), values.all(), values.areKnown(), notes);
    }

    /** With {@code $1}, {@code $2} and so on. */
    public String text() {
        return text;
    }

    /** The first is {@code $1}. */
    public List<Value> parameters() {
        return places.stream().map(values::get).toList();
    }

    /** The same statement with another type for the parameter of that number. */
    public PlannableSql withType(int parameter, String type) throws ServerException {
        List<Value> changed = new ArrayList<>(values);
        int place = places.get(parameter - 1);
        changed.set(place, values.get(place).withType(type));
        return new PlannableSql(template, changed, typesAreKnown, notes);
    }

    /** The search for the rows that it writes or locks; null if it is only a search already. */
    @Nullable
    PlannableSql asQuery() throws ServerException {
        EditedSql sql = new EditedSql(template);
        WritesAsQueries.rewrite(sql);
        List<String> more = new ArrayList<>(notes);
        more.add("This role may not write or lock those rows, so this is the plan of the search for them.");
        return sql.text().equals(template) ? null : new PlannableSql(sql.text(), values, typesAreKnown, more);
    }

    boolean typesAreKnown() {
        return typesAreKnown;
    }

    /** Where it differs from what the application sends. */
    List<String> notes() {
        return notes;
    }

    private String sent(SqlToken token) {
        if (!token.isParameter()) {
            return token.is(SqlToken.QUESTION_MARK) ? "?" : token.text();
        }
        int place = Values.indexOf(token);
        String standIn = values.get(place).standIn();
        if (standIn == null && !places.contains(place)) {
            places.add(place);
        }
        return standIn != null ? standIn : "$" + (places.indexOf(place) + 1);
    }

    private static void dropSizes(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            if (!sql.at(i + 1).is("(") || !sql.at(i + 2).isParameter()) {
                continue;
            }
            boolean one = sql.at(i + 3).is(")");
            boolean two = sql.at(i + 3).is(",")
                    && sql.at(i + 4).isParameter()
                    && sql.at(i + 5).is(")");
            if (sql.at(i).is(SIZED) && (one || two)) {
                sql.replace(i + 1, sql.partner(i + 1) + 1, "");
            } else if (sql.at(i).is("count") && one) {
                // It was count(1), and without its type nothing would tell the parameter's.
                sql.replace(i + 2, i + 3, "*");
            }
        }
    }

    private static void castTypedLiterals(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            boolean zoned = sql.at(i + 1).is("with", "without") && sql.has(i + 2, "time", "zone");
            int value = zoned ? i + 4 : i + 1;
            if (sql.at(i).is(LITERAL_TYPES)
                    && sql.at(value).isParameter()
                    && sql.at(value).spaced()) {
                sql.replace(i, value + 1, sql.at(value).text() + "::" + sql.text(i, value));
            }
        }
    }
}
