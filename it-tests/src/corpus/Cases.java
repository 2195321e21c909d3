import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Runs the cases of one framework, for CorpusIT. The labels are model-labelled. A misuse must raise one finding, at the
 * line that ends in "// here", and a cure none.
 */
final class Cases {
    static final String URL = "jdbc:h2:mem:clinic;DB_CLOSE_DELAY=-1";

    @Retention(RetentionPolicy.RUNTIME)
    @interface Misuse {
        String value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Cure {}

    /** How often a case runs, if not once. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Requests {
        int value();
    }

    private Cases() {}

    /** 60 owners, with 3 pets each, and 6 visits for each pet. */
    static void createTables() throws SQLException {
        try (Connection db = DriverManager.getConnection(URL)) {
            db.createStatement().execute("""
                    create table owner (id bigint primary key, name varchar, last_insert_date date);
                    create table pet (id bigint primary key, owner_id bigint, name varchar);
                    create table visit (id bigint primary key, pet_id bigint, state varchar);
                    create table note (id bigint primary key, text varchar);
                    create sequence note_seq start with 1000;
                    insert into owner select x, 'owner ' || x, null from system_range(1, 60);
                    insert into pet select x, (x + 2) / 3, 'pet ' || x from system_range(1, 180);
                    insert into visit select x, (x + 5) / 6, 'paid' from system_range(1, 1080)""");
        }
    }

    static List<Long> ids(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }

    static void run(Object cases) throws ReflectiveOperationException {
        for (Method method : cases.getClass().getDeclaredMethods()) {
            if (method.isAnnotationPresent(Misuse.class) || method.isAnnotationPresent(Cure.class)) {
                Requests requests = method.getAnnotation(Requests.class);
                for (int i = 0; i < (requests == null ? 1 : requests.value()); i++) {
                    method.invoke(cases);
                }
            }
        }
    }
}
