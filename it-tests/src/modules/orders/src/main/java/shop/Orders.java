package shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

final class Orders {
    private Orders() {}

    static void load(int times) throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:orders")) {
            for (int id = 0; id < times; id++) {
                db.createStatement().execute("select x from system_range(1, 99) where x = " + id);
            }
        }
    }
}
