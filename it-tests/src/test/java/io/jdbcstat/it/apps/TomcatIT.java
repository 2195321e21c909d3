package io.jdbcstat.it.apps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Outcome;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("wide")
class TomcatIT {
    private static final String LOG_MANAGER = "org.apache.juli.ClassLoaderLogManager";

    @Test
    void loadersOfTwentyRedeploymentsAreCollected(@TempDir Path folder) throws IOException {
        Outcome outcome =
                Comparison.withAndWithoutAgent(tomcat(war(folder), 20)).quietly();
        assertThat(outcome.printedLong("collected")).isEqualTo(20);
        Comparison.assertOnlyLedger(outcome.snapshot(), 20);
    }

    @Test
    void everyStartGetsTomcatsLogManagerAndTheBean(@TempDir Path folder) throws IOException {
        Fork tomcat = tomcat(war(folder), 0).agent("sample_rate=1").flags("-Dawait.bean=true");
        for (int start = 0; start < 10; start++) {
            assertThat(tomcat.run().quietly().printed("manager")).isEqualTo(LOG_MANAGER);
        }
    }

    private static Fork tomcat(Path war, int deployments) {
        // Tomcat's own leak checks need these packages.
        return Fork.of(Server.class, war, deployments)
                .libraries("tomcat-embed-core")
                .flags(Heap.flags())
                .flags(
                        "-XX:TieredStopAtLevel=1",
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "--add-opens=java.base/java.io=ALL-UNNAMED",
                        "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
                        "--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED");
    }

    private static Path war(Path folder) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        for (Class<?> type : List.of(LedgerServlet.class, PooledLedger.class, Ledger.class)) {
            entries.put("WEB-INF/classes/" + Jars.fileOf(type), Jars.bytesOf(type));
        }
        for (Path jar : Libraries.withDependencies("h2", "HikariCP")) {
            entries.put("WEB-INF/lib/" + jar.getFileName(), Files.readAllBytes(jar));
        }
        String descriptor = """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
                  <absolute-ordering/>
                  <servlet><servlet-name>ledger</servlet-name><servlet-class>%s</servlet-class></servlet>
                  <servlet-mapping><servlet-name>ledger</servlet-name><url-pattern>/run</url-pattern></servlet-mapping>
                </web-app>
                """.formatted(LedgerServlet.class.getName());
        entries.put("WEB-INF/web.xml", descriptor.getBytes(UTF_8));
        return Jars.write(folder.resolve("ledger.war"), Map.of(), entries);
    }

    /** Runs on Tomcat's request threads, which outlive the application. */
    public static final class LedgerServlet extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
            try (HikariDataSource pool = PooledLedger.pool("jdbc:h2:mem:ledger", 1)) {
                pool.setDriverClassName("org.h2.Driver");
                PooledLedger.run(pool);
            } catch (SQLException e) {
                throw new ServletException(e);
            }
        }

        @Override
        public void destroy() {
            org.h2.Driver.unload();
            // The pool's threads end a moment after it closes, and Tomcat would report them.
            Wait.until(
                    "the pool's threads end",
                    () -> Thread.getAllStackTraces().keySet().stream()
                            .noneMatch(thread -> thread.getName().startsWith("HikariPool")));
        }
    }

    static final class Server {
        public static void main(String[] arguments) throws Exception {
            System.setProperty("java.util.logging.manager", LOG_MANAGER);
            Logger.getLogger("").getHandlers()[0].setLevel(Level.WARNING);
            System.out.println(
                    "manager=" + LogManager.getLogManager().getClass().getName());
            Tomcat tomcat = new Tomcat();
            Files.createDirectories(Path.of("tomcat/webapps"));
            tomcat.setBaseDir("tomcat");
            tomcat.setPort(0);
            tomcat.getConnector().setProperty("address", "127.0.0.1");
            tomcat.setAddDefaultWebXmlToWebapp(false);
            tomcat.getHost();
            tomcat.start();
            try {
                List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
                for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
                    loaders.add(deployOnce(tomcat, arguments[0]));
                }
                Wait.until("the old loaders are collected", () -> {
                    System.gc();
                    return loaders.stream().allMatch(loader -> loader.refersTo(null));
                });
                System.out.println("collected=" + loaders.size());
                if (Boolean.getBoolean("await.bean")) {
                    Wait.until("the bean appears unasked", LateSetUpIT.Late::beanExists);
                }
            } finally {
                tomcat.stop();
                tomcat.destroy();
            }
        }

        private static WeakReference<ClassLoader> deployOnce(Tomcat tomcat, String war) throws IOException {
            Context context = tomcat.addWebapp("/ledger", war);
            WeakReference<ClassLoader> loader =
                    new WeakReference<>(context.getLoader().getClassLoader());
            URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/ledger/run")
                    .toURL()
                    .openStream()
                    .close();
            tomcat.getHost().removeChild(context);
            return loader;
        }
    }
}
