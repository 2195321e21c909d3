package io.jdbcstat.it.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a statement on H2 as often as its argument says, and then as each line of standard input does. */
public final class SqlConsole {
    /** A line break, a terminal escape, a direction override, quotes and a formula. */
    static final String HOSTILE = "=1+1,'x'\r\n\u001b[2J\u202e<b>";

    static final String QUERY = "from dual";

    private SqlConsole() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        boolean hostile = arguments.length > 1;
        String sql = "select 'secret-literal' as \"" + (hostile ? HOSTILE : "a") + "\" " + QUERY;
        if (hostile) {
            Thread.currentThread().setName(HOSTILE);
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:views", hostile ? "=user" : "sa", "");
                Statement statement = connection.createStatement()) {
            for (String count = arguments[0]; count != null; count = input.readLine()) {
                for (int left = Integer.parseInt(count); left > 0; left--) {
                    statement.executeQuery(sql).close();
                }
                System.out.println("ran");
            }
        }
    }

    static Fork fork(int executions) {
        return Fork.of(SqlConsole.class, executions).libraries("h2");
    }

    /** With {@link #HOSTILE} as an identifier and as the thread's name. */
    static Fork hostileFork() {
        return Fork.of(SqlConsole.class, 1, "hostile").libraries("h2");
    }

    /** Starts one, and waits for its first executions. */
    static Running start(Fork fork) {
        Running running = fork.start();
        running.awaitLine("ran");
        return running;
    }

    static void run(Running console, int executions) {
        console.send(Integer.toString(executions));
        console.awaitLine("ran");
    }
}
