package io.jdbcstat.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.testbed.MavenArtifacts;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The other tests trust these properties of a fork. */
class HarnessIT {
    @OnEachJdk
    void forkSeesOnlyTheNamedLibraries(Jdk jdk) {
        Outcome outcome = Fork.of(Connects.class, "jdbc:h2:mem:")
                .libraries("h2", "HikariCP")
                .on(jdk)
                .run()
                .quietly();

        assertThat(outcome.printedLong("jdk")).isEqualTo(jdk.version());
        assertThat(outcome.printed("classpath"))
                .contains("h2-", "HikariCP-", "slf4j-api-", "slf4j-nop-")
                .doesNotContain("agent/target", "agrona", "junit", "postgresql-");
    }

    @Test
    void libraryBringsWhatItSharesWithOthers() {
        assertThat(Libraries.withDependencies("spring-boot-starter-data-jpa"))
                .contains(Libraries.jar("hibernate-core"), Libraries.jar("HikariCP"), Libraries.jar("byte-buddy"));
    }

    @Test
    void forkReachesBothServers() {
        Fork postgres = Fork.of(Connects.class, Installed.postgres().url()).libraries("postgresql");
        Fork mariadb = Fork.of(
                        Connects.class, Installed.mariadb().through("mysql").url())
                .libraries("mysql-connector-j");

        assertThat(postgres.run().quietly().printed("product")).startsWith("PostgreSQL");
        assertThat(mariadb.run().quietly().printed("product")).contains("MariaDB");
    }

    @Test
    void fetchesJarsByCoordinates() {
        assertThat(MavenArtifacts.jars("com.zaxxer:HikariCP:6.3.3")).hasSize(1);
        assertThat(MavenArtifacts.withDependencies("com.zaxxer:HikariCP:6.3.3")).hasSize(2);
    }

    static final class Connects {
        public static void main(String[] arguments) throws SQLException {
            System.out.println("jdk=" + Runtime.version().feature());
            System.out.println("classpath=" + System.getProperty("java.class.path"));
            try (Connection connection = DriverManager.getConnection(arguments[0])) {
                System.out.println("product=" + connection.getMetaData().getDatabaseProductName() + " "
                        + connection.getMetaData().getDatabaseProductVersion());
            }
        }
    }
}
