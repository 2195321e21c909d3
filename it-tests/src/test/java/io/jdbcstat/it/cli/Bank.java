package io.jdbcstat.it.cli;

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

/** An application that runs each line of its input, {@code COUNT SQL}, and ends with that input. */
public final class Bank {
    private Bank() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:bank");
                Statement statement = connection.createStatement()) {
            statement.execute("create table account (id int)");
            System.out.println("ready");
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                String[] order = line.split(" ", 2);
                for (int i = 0; i < Integer.parseInt(order[0]); i++) {
                    statement.execute(order[1]);
                }
                System.out.println("done");
            }
        }
    }

    static Fork fork() {
        return Fork.of(Bank.class).libraries("h2");
    }

    static Running start(Fork fork) {
        Running bank = fork.start();
        bank.awaitLine("ready");
        return bank;
    }

    static void execute(Running bank, int times, String sql) {
        bank.send(times + " " + sql);
        bank.awaitLine("done");
    }
}
