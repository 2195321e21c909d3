package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.datasource.pooled.PooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Test;

class MyBatisIT {
    /** MyBatis uses {@code execute} and asks for the results afterwards, through its own pool's reflective proxies. */
    @Test
    void mappersAreCountedWithEachExecutor() {
        Dump dump = Comparison.withAndWithoutAgent(Fork.of(Notebook.class).libraries("h2", "mybatis"))
                .snapshot();
        Comparison.assertRow(dump, "insert into note", 10 + 10 + 1, 30);
        Comparison.assertRow(dump, "select id from note", 3, 10 + 20 + 30);
        assertThat(dump.row("insert into note").count("batch_entries")).isEqualTo(10);
        assertThat(dump.totalCalls()).isEqualTo(25);
    }

    interface Notes {
        @Update("create table note(id int)")
        void create();

        @Insert("insert into note values (#{id})")
        int add(int id);

        @Select("select id from note")
        List<Integer> all();
    }

    static final class Notebook {
        public static void main(String[] arguments) {
            PooledDataSource pool = new PooledDataSource("org.h2.Driver", "jdbc:h2:mem:notes", "sa", "");
            Configuration configuration =
                    new Configuration(new Environment("test", new JdbcTransactionFactory(), pool));
            configuration.addMapper(Notes.class);
            SqlSessionFactory sessions = new SqlSessionFactoryBuilder().build(configuration);
            try (SqlSession session = sessions.openSession(true)) {
                session.getMapper(Notes.class).create();
            }
            for (ExecutorType executor : ExecutorType.values()) {
                try (SqlSession session = sessions.openSession(executor)) {
                    Notes notes = session.getMapper(Notes.class);
                    for (int id = 0; id < 10; id++) {
                        System.out.println(notes.add(id));
                    }
                    System.out.println(notes.all());
                    session.commit();
                }
            }
        }
    }
}
