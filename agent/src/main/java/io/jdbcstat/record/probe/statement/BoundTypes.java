package io.jdbcstat.record.probe.statement;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.ValueTypes;
import io.jdbcstat.stats.Binding;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads the types that pgjdbc sends with an execution, on the thread that executes. They come from the driver's own
 * fields, so no setter is instrumented, and they are right whatever {@code stringtype} or the driver's release makes
 * of a setter. Nothing here sends, locks or keeps a value.
 */
public final class BoundTypes {
    private static final String PREPARED = "org.postgresql.jdbc.PgPreparedStatement";

    private BoundTypes() {}

    /**
     * As a {@link Binding} holds them; null for another product or driver.
     *
     * @param sql null for a prepared statement
     */
    public static @Nullable String of(Object statement, @Nullable String sql, Dialect dialect) {
        if (dialect != Dialect.POSTGRESQL) {
            return null;
        }
        if (sql != null) {
            return ofPlain(sql);
        }
        for (Class<?> type = statement.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(PREPARED)) {
                return read(statement, type);
            }
        }
        return null;
    }

    /** Those of the literals in a text that is sent as it is. */
    public static @Nullable String ofPlain(String sql) {
        return ValueTypes.of(sql, new Parameters(new int[0], new Object[0]), Binding.SEPARATOR);
    }

    private static @Nullable String read(Object statement, Class<?> prepared) {
        try {
            Field field = field(prepared, "preparedParameters");
            Object list = field.get(statement);
            Parameters parameters = new Parameters(
                    (int[]) field.getType().getMethod("getTypeOIDs").invoke(list),
                    (Object[]) field.getType().getMethod("getValues").invoke(list));
            Object query = field(prepared, "preparedQuery").get(statement);
            Object key = field(query.getClass(), "key").get(query);
            String sql = key instanceof String text
                    ? text
                    : (String) sqlField(key.getClass()).get(key);
            return ValueTypes.of(sql, parameters, Binding.SEPARATOR);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError anotherRelease) {
            return null;
        }
    }

    /** The key of a statement with generated keys has its text in a superclass, where the field is public. */
    private static Field sqlField(Class<?> key) throws NoSuchFieldException {
        Field field = key.getField("sql");
        field.setAccessible(true);
        return field;
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Views of the driver's arrays, for the length of one call. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Parameters(int[] types, @Nullable Object[] values) implements ValueTypes.Markers {
        /** PostgreSQL's own types have fixed ids. Any other is named by its id. */
        @Override
        public String type(int marker) {
            int id = marker < types.length ? types[marker] : 0;
            return switch (id) {
                case 0 -> ValueTypes.UNKNOWN;
                case 16 -> "bool";
                case 17 -> "bytea";
                case 20 -> "int8";
                case 21 -> "int2";
                case 23 -> "int4";
                case 25 -> "text";
                case 26 -> "oid";
                case 114 -> "json";
                case 700 -> "float4";
                case 701 -> "float8";
                case 1007 -> "int4[]";
                case 1009 -> "text[]";
                case 1015 -> "varchar[]";
                case 1016 -> "int8[]";
                case 1042 -> "bpchar";
                case 1043 -> "varchar";
                case 1082 -> "date";
                case 1083 -> "time";
                case 1114 -> "timestamp";
                case 1184 -> "timestamptz";
                case 1186 -> "interval";
                case 1231 -> "numeric[]";
                case 1266 -> "timetz";
                case 1700 -> "numeric";
                case 2950 -> "uuid";
                case 2951 -> "uuid[]";
                case 3802 -> "jsonb";
                default -> Integer.toUnsignedString(id);
            };
        }

        /** The driver's mark for null is a bare object. */
        @Override
        public boolean isNull(int marker) {
            Object value = marker < values.length ? values[marker] : null;
            return value != null && value.getClass() == Object.class;
        }

        @Override
        public boolean beginsWithWildcard(int marker) {
            return marker < values.length
                    && values[marker] instanceof String text
                    && !text.isEmpty()
                    && ValueTypes.isWildcard(text.charAt(0));
        }
    }
}
