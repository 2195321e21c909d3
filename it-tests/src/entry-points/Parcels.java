import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The application of the tests that the gate judges. Each statement has a word that tells where it was sent. */
public final class Parcels {
    private Parcels() {}

    /** A loop of the application's own. */
    public static void findEach(String word, int count) {
        for (int i = 0; i < count; i++) {
            find(word);
        }
    }

    public static void findAtOnce(String word, int count) {
        IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.runAsync(() -> find(word)))
                .toList()
                .forEach(CompletableFuture::join);
    }

    public static void find(String word) {
        send("select ? as " + word);
    }

    public static void addEach(int count) {
        for (int i = 0; i < count; i++) {
            add();
        }
    }

    public static void add() {
        send("insert into parcel values (?)");
    }

    public static Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:h2:mem:parcels;DB_CLOSE_DELAY=-1;INIT=create table if not exists parcel (id int)");
    }

    private static void send(String sql) {
        try (Connection db = connect();
                PreparedStatement statement = db.prepareStatement(sql)) {
            statement.setInt(1, 1);
            statement.execute();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
