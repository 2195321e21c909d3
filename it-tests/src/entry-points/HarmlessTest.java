import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

/** Only the tests whose names begin with "faulty" have a loop of the application's. */
class HarmlessTest {
    private final MockMvc mvc = MockMvcBuilders.standaloneSetup(new ParcelPages()).build();

    @BeforeEach
    void fill() {
        Parcels.addEach(25);
    }

    @AfterEach
    void verify() {
        Parcels.findEach("around", 12);
    }

    @Test
    void sendsManyRequests() throws Exception {
        for (int i = 0; i < 12; i++) {
            mvc.perform(get("/parcels/1"));
        }
    }

    @Test
    void fillsThroughTheApplication() {
        for (int i = 0; i < 25; i++) {
            Parcels.add();
        }
        IntStream.range(0, 12).forEach(i -> Parcels.find("body"));
    }

    @Test
    void fillsByItself() throws Exception {
        try (Connection db = Parcels.connect();
                PreparedStatement insert = db.prepareStatement("insert into parcel values (1)")) {
            for (int i = 0; i < 25; i++) {
                insert.executeUpdate();
            }
        }
    }

    @Test
    void fillsThroughALibrary() throws Exception {
        try (Connection db = Parcels.connect()) {
            var jdbc = new JdbcTemplate(new SingleConnectionDataSource(db, true));
            IntStream.range(0, 25).mapToObj(i -> "insert into parcel values (1)").forEach(jdbc::update);
        }
    }

    @Test
    void faultyRequest() throws Exception {
        mvc.perform(get("/parcels/12"));
    }

    @Test
    void faultyThreads() {
        Parcels.findAtOnce("body", 12);
    }

    @Test
    void faultyThreadOfItsOwn() throws InterruptedException {
        Thread own = new Thread(() -> Parcels.findEach("body", 12));
        own.start();
        own.join();
    }

    @Test
    void faultyWrites() {
        Parcels.addEach(25);
    }

    @Test
    void faultyWritesBeforeAFill() throws Exception {
        Parcels.addEach(25);
        fillsThroughALibrary();
    }
}
