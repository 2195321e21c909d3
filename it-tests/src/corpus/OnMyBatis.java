import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Many;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Result;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;

public final class OnMyBatis {
    public static class Pet {
        long id;
        List<Long> visits;
    }

    public interface Clinic {
        @Select("select id from pet")
        @Result(property = "visits", column = "id", many = @Many(select = "visitsOf"))
        List<Pet> petsWithVisits();

        @Select("select id from visit where pet_id = #{pet}")
        List<Long> visitsOf(long pet);

        @Select("select v.id from pet p join visit v on v.pet_id = p.id")
        List<Long> joined();

        @Select("<script>select id from visit where <foreach collection='pets' item='pet' separator=' or '>"
                + "pet_id = #{pet}</foreach></script>")
        List<Long> visitsOfAll(@Param("pets") List<Long> pets);

        @Insert("insert into note (id, text) values (#{id}, 'x')")
        void note(long id);

        @Select("select id from ${table} where id = ${id} and ${column} is not null")
        Long pasted(@Param("table") String table, @Param("column") String column, @Param("id") long id);

        @Select("select id from ${table} where id = #{id}")
        Long bound(@Param("table") String table, @Param("id") long id);
    }

    /** As engines wrap MyBatis. */
    record EngineSession(SqlSession session) {
        List<Long> list(String statement, Object parameter) {
            return session.selectList(Clinic.class.getName() + "." + statement, parameter);
        }
    }

    private final SqlSessionFactory sessions;
    private long requests;

    private OnMyBatis() {
        var source = new UnpooledDataSource("org.h2.Driver", Cases.URL, null);
        var configuration = new Configuration(new Environment("corpus", new JdbcTransactionFactory(), source));
        configuration.addMapper(Clinic.class);
        sessions = new SqlSessionFactoryBuilder().build(configuration);
    }

    public static void main(String[] arguments) throws Exception {
        Cases.createTables();
        Cases.run(new OnMyBatis());
    }

    @Cases.Misuse("n_plus_one")
    void nestedSelect() {
        try (SqlSession session = sessions.openSession()) {
            session.getMapper(Clinic.class).petsWithVisits(); // here
        }
    }

    @Cases.Cure
    void join() {
        try (SqlSession session = sessions.openSession()) {
            session.getMapper(Clinic.class).joined();
        }
    }

    @Cases.Misuse("n_plus_one")
    void throughASessionClass() {
        try (SqlSession session = sessions.openSession()) {
            for (long pet : Cases.ids(1, 30)) {
                new EngineSession(session).list("visitsOf", pet); // here
            }
        }
    }

    @Cases.Cure
    void chunksJoinedByOr() {
        try (SqlSession session = sessions.openSession()) {
            for (long first = 1; first < 180; first += 15) {
                session.getMapper(Clinic.class).visitsOfAll(Cases.ids(first, first + 14));
            }
        }
    }

    @Cases.Misuse("unbatched_writes")
    void insertEach() {
        try (SqlSession session = sessions.openSession()) {
            for (long id : Cases.ids(1, 30)) {
                session.getMapper(Clinic.class).note(id); // here
            }
        }
    }

    @Cases.Cure
    void batchExecutor() {
        try (SqlSession session = sessions.openSession(ExecutorType.BATCH)) {
            Cases.ids(101, 200).forEach(session.getMapper(Clinic.class)::note);
            session.commit();
        }
    }

    @Cases.Misuse("literals_not_binds")
    @Cases.Requests(60)
    void valuesPastedIntoFourTexts() {
        try (SqlSession session = sessions.openSession()) {
            long id = ++requests;
            for (String table : List.of("owner", "pet")) {
                for (String column : List.of("id", "name")) {
                    session.getMapper(Clinic.class).pasted(table, column, id); // here
                }
            }
        }
    }

    @Cases.Cure
    @Cases.Requests(60)
    void valuesBound() {
        try (SqlSession session = sessions.openSession()) {
            session.getMapper(Clinic.class).bound("owner", ++requests);
        }
    }
}
