package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import java.sql.Connection;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An {@code XAResource} commits twice and rolls back once. How much of that shows depends on the driver. */
@Tag("wide")
class XaIT {
    @ParameterizedTest
    @CsvSource({
        "PGJDBC, org.postgresql.xa.PGXADataSource, 0, 0, 0, 0",
        "MYSQL, com.mysql.cj.jdbc.MysqlXADataSource, 4, 0, 0, 0",
        "MARIADB, org.mariadb.jdbc.MariaDbDataSource, 4, 0, 0, 0",
        "H2, org.h2.jdbcx.JdbcDataSource, 0, 2, 1, 0",
        "HSQLDB, org.hsqldb.jdbc.pool.JDBCXADataSource, 0, 2, 1, 3",
        "DERBY, org.apache.derby.jdbc.EmbeddedXADataSource, 0, 3, 6, 3"
    })
    void statementsInXaTransactionsCountExactly(
            Product product, String source, int xaStatements, int commits, int rollbacks, int timed) {
        Dump dump = Audit.unharmed(() -> product.scenario(App.class, "run").flags("-Dxa=" + source))
                .snapshot();

        assertThat(dump.row("insert into t").calls()).isEqualTo(3);
        assertThat(dump.row("insert into t").count("rows")).isEqualTo(3);
        assertThat(dump.rows("xa ")).hasSize(xaStatements);
        assertThat(Audit.transactions(dump, "commits")).isEqualTo(commits);
        assertThat(Audit.transactions(dump, "rollbacks")).isEqualTo(rollbacks);
        assertThat(Audit.transactions(dump, "transactions")).isEqualTo(timed);
        assertThat(dump.activity()).extracting(entry -> entry.text("state")).containsExactly("idle");
    }

    static final class App {
        record Branch(byte number) implements Xid {
            @Override
            public int getFormatId() {
                return 1;
            }

            @Override
            public byte[] getGlobalTransactionId() {
                return new byte[] {number};
            }

            @Override
            public byte[] getBranchQualifier() {
                return new byte[] {1};
            }
        }

        /** Reachable at exit, when the snapshot is taken. */
        private static Connection connection;

        static void run(String url, Ledger ledger) throws Exception {
            XAConnection physical = ((XADataSource) Route.configured(System.getProperty("xa"), url)).getXAConnection();
            XAResource resource = physical.getXAResource();
            connection = physical.getConnection();
            ledger.execute(connection, "create table t (v int)");
            for (byte number = 1; number <= 3; number++) {
                Xid branch = new Branch(number);
                resource.start(branch, XAResource.TMNOFLAGS);
                ledger.execute(connection, "insert into t values (1)");
                resource.end(branch, XAResource.TMSUCCESS);
                if (number == 2) {
                    resource.rollback(branch);
                } else {
                    resource.commit(branch, true);
                }
            }
        }
    }
}
