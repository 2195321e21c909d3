package shop;

import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;

class StockTest {
    @Test
    void counts() throws Exception {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:stock")) {
            db.createStatement().execute("select count(*) from system_range(1, 9)");
        }
    }
}
