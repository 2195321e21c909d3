package io.jdbcstat.it.web;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Requests whose flame graph and waterfalls are easy to get wrong. Each method named {@code serve...} is an endpoint. */
public final class Depot {
    static final String ENTRY_POINTS = "entry_points=" + Depot.class.getName() + "#serve*";
    static final int WIDE_SELECTS = 300;

    private final Connection connection;

    private Depot(Connection connection) {
        this.connection = connection;
    }

    public static void main(String[] arguments) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:depot")) {
            Depot depot = new Depot(connection);
            depot.run("create alias pause for 'java.lang.Thread.sleep(long)'");
            depot.run("create table parcels (id int, " + columns(WIDE_SELECTS, " int") + ")");
            depot.serveFourLines();
            depot.serveLoop();
            depot.serveWideSelects();
        }
    }

    void serveFourLines() throws SQLException {
        run("select pause(500) as north");
        run("select pause(500) as east");
        run("select pause(500) as south");
        run("select pause(500) as west");
    }

    void serveLoop() throws SQLException, InterruptedException {
        Thread.sleep(50);
        for (int i = 0; i < 400; i++) {
            run("select id from parcels where id = 1");
            run("select count(*) from parcels");
        }
        run("select pause(300) as slow");
    }

    /** They differ in the last of many columns, and the last one is slow. */
    void serveWideSelects() throws SQLException {
        for (int i = 0; i < WIDE_SELECTS; i++) {
            run("select " + columns(3, "") + ", " + column(i) + " from parcels where id = 1");
        }
        run("select pause(200) as late");
    }

    private void run(String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    private static String columns(int count, String type) {
        return IntStream.range(0, count).mapToObj(i -> column(i) + type).collect(Collectors.joining(", "));
    }

    /** Every other name is too long to stand beside the table. */
    private static String column(int number) {
        return "weight" + "_of_the_parcel".repeat(number % 2 == 0 ? 1 : 6) + "_" + (char) ('a' + number / 26)
                + (char) ('a' + number % 26);
    }
}
