package shop;

import io.jdbcstat.it.entry.Sql;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.runtime.Micronaut;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;

@Controller
@ExecuteOn(TaskExecutors.BLOCKING)
public class OnMicronaut {
    @Get("/books/{id}")
    public String book(String id) {
        Sql.send("book");
        return "";
    }

    @Post(value = "/orders", consumes = "*/*")
    public String order(@Body byte[] body) {
        Sql.send("order");
        return "";
    }

    public static void main(String[] arguments) throws Exception {
        Micronaut.build("--micronaut.server.host=127.0.0.1", "--micronaut.server.port=" + arguments[0])
                .deduceEnvironment(false)
                .start();
        System.out.println("ready");
        System.in.read();
        System.exit(0);
    }
}
