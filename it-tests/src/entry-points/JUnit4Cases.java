import io.jdbcstat.it.entry.Sql;
import java.util.List;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.JUnitCore;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Runs the classes in it. */
public class JUnit4Cases {
    public static void main(String[] arguments) {
        System.exit(JUnitCore.runClasses(Plain.class, Each.class).getFailureCount());
    }

    public static class Base {
        @Test
        public void inherited() {
            Sql.send("body");
        }
    }

    public static class Plain extends Base {
        static {
            Sql.send("shared");
        }

        @AfterClass
        public static void afterAll() {
            Sql.send("shared");
        }

        @Before
        @After
        public void aroundEach() {
            Sql.send("around");
        }

        @Test
        @Ignore
        public void skipped() {}
    }

    @RunWith(Parameterized.class)
    public static class Each {
        @Parameterized.Parameter
        public String argument;

        @Parameterized.Parameters(name = "{0}")
        public static List<String> arguments() {
            return List.of("secret", "another secret");
        }

        @Test(timeout = 600_000)
        public void each() {
            Sql.send("body");
        }
    }
}
