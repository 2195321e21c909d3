import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.annotation.Blocking;
import com.linecorp.armeria.server.annotation.Get;
import io.jdbcstat.it.entry.Sql;
import java.net.InetSocketAddress;

public class OnArmeria {
    @Blocking
    @Get("/books/{id}")
    public String book() {
        Sql.send("book");
        return "";
    }

    public static void main(String[] arguments) throws Exception {
        Server.builder()
                .http(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])))
                .annotatedService(new OnArmeria())
                .service("/orders", (context, request) -> HttpResponse.of(request.aggregate()
                        .thenApplyAsync(
                                body -> {
                                    Sql.send("order");
                                    return HttpResponse.of(200);
                                },
                                context.blockingTaskExecutor())))
                .build()
                .start()
                .join();
        System.out.println("ready");
        System.in.read();
        System.exit(0);
    }
}
