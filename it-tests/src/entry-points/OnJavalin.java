import io.javalin.Javalin;
import io.jdbcstat.it.entry.Sql;
import java.util.concurrent.CompletableFuture;

public class OnJavalin {
    public static void main(String[] arguments) throws Exception {
        Javalin.create(config -> {
                    var routes = config.routes;
                    routes.before("/books/*", context -> {});
                    routes.get("/books/{id}", context -> Sql.send("book"));
                    routes.post("/orders", context -> context.future(() -> CompletableFuture.runAsync(() -> Sql.send("order"))));
                })
                .start("127.0.0.1", Integer.parseInt(arguments[0]));
        System.out.println("ready");
        System.in.read();
        System.exit(0);
    }
}
