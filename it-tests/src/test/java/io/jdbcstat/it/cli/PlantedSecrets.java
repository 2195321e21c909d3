package io.jdbcstat.it.cli;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * An application that puts the word "planted" into every text that an agent can see. It then prints a line, and holds a
 * connection until its input ends.
 */
public final class PlantedSecrets {
    static final String WORD = "planted";
    static final String SETTINGS = "sample_rate=1,entry_points=" + PlantedSecrets.class.getName() + "#reset"
            + ",label=jdbc:h2:mem:shop;PASSWORD=planted";

    private static final String URL = "jdbc:h2:mem:shop;USER=ann;PASSWORD=planted";

    private PlantedSecrets() {}

    public static void main(String[] arguments) throws SQLException, IOException {
        Thread.currentThread().setName("dw-24 - GET /reset/planted?token=planted");
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(URL);
            pool.setPoolName(URL);
            pool.setMaximumPoolSize(1);
            pool.setConnectionTimeout(250);
            try (Connection held = pool.getConnection();
                    Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
                send(held, "create table users (name text, password text, email text)");
                reset(held, sqlite);
                try {
                    pool.getConnection().close();
                } catch (SQLException timeout) {
                    System.out.println("ready");
                }
                System.in.read();
            }
        }
    }

    static void reset(Connection h2, Connection sqlite) throws SQLException {
        send(h2, "insert into users values ('O'Brien', 'planted', 'o'brien@example.com')");
        send(h2, "set app.user = planted");
        send(h2, "select /*+ planted */ cast('planted' as int) -- planted");
        send(sqlite, "select 1 where 2 = \"planted\"");
        try (PreparedStatement byName = h2.prepareStatement("select email from users where name = ?")) {
            for (int i = 0; i < 3; i++) {
                byName.setString(1, WORD + i);
                byName.executeQuery().close();
            }
        }
    }

    private static void send(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException quotesTheWord) {
            // A statement that fails is recorded too.
        }
    }
}
