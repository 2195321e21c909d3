package nursery;

import java.io.IOException;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableAsync;

/** Serves until its input ends. */
@SpringBootApplication
@EnableAsync
public class Nursery {
    public static void main(String[] arguments) throws IOException {
        try (ConfigurableApplicationContext running = SpringApplication.run(Nursery.class, arguments)) {
            System.out.println("ready");
            System.in.read();
        }
    }

    @Bean
    CommandLineRunner sow(Plants plants) {
        return arguments -> {
            for (long id = 1; id <= 20; id++) {
                plants.save(new Plant(id, new Bed(id, "bed " + id)));
            }
        };
    }
}
