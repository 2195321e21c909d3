package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.printNextLine;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import java.util.List;
import java.util.logging.LogManager;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.Test;

class HibernateIT {
    @Test
    void lazyLoadingIsFoundAtTheApplicationsLineAndAJoinCuresIt() {
        Database database = Installed.postgres();
        database.execute(
                "create table author as select id from generate_series(1, 30) id",
                "create table book as select id, 1 + id % 30 as author_id from generate_series(1, 90) id");
        Outcome outcome = Fork.of(Library.class, database.url())
                .libraries("postgresql", "HikariCP", "hibernate-core")
                .agent()
                .run()
                .quietly();
        Dump lazy = outcome.snapshot("lazy");
        Dump joined = outcome.snapshot();

        assertThat(lazy.findings()).hasSize(1);
        Entry finding = lazy.findings("n_plus_one").get(0);
        assertThat(finding.text("queryid")).isEqualTo(lazy.row("from book").text("queryid"));
        assertThat(finding.text("preceding_queryid"))
                .isEqualTo(lazy.row("from author").text("queryid"));
        assertThat(finding.text("call_site")).endsWith(outcome.printed("line"));
        assertThat(lazy.row("from book").calls()).isEqualTo(30);

        assertThat(joined.row("join book").count("rows")).isEqualTo(90);
        assertThat(joined.findings()).isEmpty();
    }

    @Entity(name = "Author")
    static class Author {
        @Id
        int id;

        @OneToMany
        @JoinColumn(name = "author_id")
        List<Book> books;
    }

    @Entity(name = "Book")
    static class Book {
        @Id
        int id;
    }

    static final class Library {
        public static void main(String[] arguments) {
            LogManager.getLogManager().reset();
            try (HikariDataSource pool = pool(arguments[0], 2)) {
                Configuration configuration =
                        new Configuration().addAnnotatedClass(Author.class).addAnnotatedClass(Book.class);
                configuration.getProperties().put("hibernate.connection.datasource", pool);
                try (SessionFactory sessions = configuration.buildSessionFactory()) {
                    AgentBean agent = AgentBean.await();
                    sessions.inTransaction(session -> countBooks(session, "from Author"));
                    agent.saveSnapshot("lazy");
                    agent.invoke("reset");
                    sessions.inTransaction(session -> countBooks(session, "from Author a join fetch a.books"));
                }
            }
        }

        static void countBooks(Session session, String query) {
            int books = 0;
            for (Author author :
                    session.createSelectionQuery(query, Author.class).list()) {
                printNextLine("line");
                books += author.books.size();
            }
            print("books", books);
        }
    }
}
