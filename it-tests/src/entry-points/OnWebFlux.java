import io.jdbcstat.it.entry.Sql;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@EnableAutoConfiguration
@RestController
public class OnWebFlux {
    @GetMapping("/books/{id}")
    public Mono<Object> book() {
        return Mono.fromRunnable(() -> Sql.send("book")).subscribeOn(Schedulers.boundedElastic());
    }

    @Bean
    RouterFunction<ServerResponse> orders() {
        return RouterFunctions.route()
                .POST("/orders", request -> request.bodyToMono(String.class)
                        .publishOn(Schedulers.boundedElastic())
                        .doOnNext(body -> Sql.send("order"))
                        .then(ServerResponse.ok().build()))
                .build();
    }

    public static void main(String[] arguments) throws Exception {
        SpringApplication.run(OnWebFlux.class, "--server.address=127.0.0.1", "--server.port=" + arguments[0]);
        System.out.println("ready");
        System.in.read();
        System.exit(0);
    }
}
