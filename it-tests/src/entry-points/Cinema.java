package cinema;

import io.jdbcstat.it.entry.Sql;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.springframework.batch.core.JobParameters;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobLauncher;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.repeat.RepeatStatus;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.graphql.GraphQlSourceBuilderCustomizer;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.cloud.stream.binder.test.InputDestination;
import org.springframework.cloud.stream.binder.test.TestChannelBinderConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.data.repository.CrudRepository;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.messaging.support.GenericMessage;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.quartz.MethodInvokingJobDetailFactoryBean;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

/** A Spring Boot application whose handlers are asynchronous or look alike. It runs its jobs after a line of input. */
@EnableAsync
@EnableAutoConfiguration
@EnableJpaRepositories(considerNestedRepositories = true)
@Import({Cinema.Pages.class, Cinema.Chores.class, TestChannelBinderConfiguration.class})
public class Cinema {
    private static final Semaphore DONE = new Semaphore(0);
    private static final String SCHEMA = """
            type Query { films: [Film], version: Int }
            type Mutation { book: Int }
            type Film { id: Int, director: Int }
            """;

    public record Film(int id) {}

    @Entity(name = "Hall")
    public static class Hall {
        @Id
        public Long id;
    }

    @Entity(name = "Seat")
    public static class Seat {
        @Id
        public Long id;
    }

    public interface Halls extends CrudRepository<Hall, Long> {}

    public interface Seats extends CrudRepository<Seat, Long> {
        List<Seat> findByIdIsNull();
    }

    public static class Chores {
        @Async
        public CompletableFuture<Integer> load() {
            return CompletableFuture.completedFuture(send("async"));
        }

        @Async
        public void tidy() {
            sendAndTell("tidy");
        }

        public void purge() {
            sendAndTell("purge");
        }

        public void remind() {
            sendAndTell("remind");
        }
    }

    @RestController
    public static class Pages {
        @Autowired
        Chores chores;

        @GetMapping("/callable")
        public Callable<Integer> callable() {
            return () -> send("callable");
        }

        @GetMapping("/future")
        public CompletableFuture<Integer> future() {
            return chores.load();
        }

        @GetMapping("/stream")
        public StreamingResponseBody stream() {
            return out -> out.write(send("stream"));
        }

        @GetMapping(path = "/find", params = "name")
        public int byName() {
            return send("by_name");
        }

        @GetMapping(path = "/find", params = "city")
        public int byCity() {
            return send("by_city");
        }

        @GetMapping(path = "/alone", produces = "application/json")
        public int alone() {
            return send("alone");
        }

        @QueryMapping
        public List<Film> films() {
            send("films");
            return IntStream.range(0, 12).mapToObj(Film::new).toList();
        }

        @SchemaMapping
        public int director(Film film) {
            return send("director");
        }

        @QueryMapping
        public int version() {
            return send("version");
        }

        @MutationMapping
        public int book() {
            return send("book");
        }
    }

    @Bean
    GraphQlSourceBuilderCustomizer schema() {
        return source -> source.schemaResources(new ByteArrayResource(SCHEMA.getBytes()));
    }

    @Bean
    ServletRegistrationBean<DispatcherServlet> admin(ApplicationContext context) {
        DispatcherServlet servlet = new DispatcherServlet();
        servlet.setApplicationContext(context);
        ServletRegistrationBean<DispatcherServlet> registration = new ServletRegistrationBean<>(servlet, "/admin/*");
        registration.setName("admin");
        return registration;
    }

    @Bean
    Consumer<String> onOrder() {
        return text -> send("order");
    }

    private static int send(String word) {
        Sql.send(word);
        return 1;
    }

    private static void sendAndTell(String word) {
        Sql.send(word);
        DONE.release();
    }

    public static void main(String[] arguments) throws Exception {
        ApplicationContext context = SpringApplication.run(
                Cinema.class,
                "--server.address=127.0.0.1",
                "--server.port=" + arguments[0],
                "--spring.threads.virtual.enabled=" + arguments[1],
                "--spring.cloud.function.definition=onOrder",
                "--spring.cloud.compatibility-verifier.enabled=false");
        System.out.println("ready");
        System.in.read();

        context.getBean(InputDestination.class).send(new GenericMessage<>("secret".getBytes()));
        context.getBean(Chores.class).tidy();
        for (String method : List.of("purge", "remind")) {
            MethodInvokingJobDetailFactoryBean job = new MethodInvokingJobDetailFactoryBean();
            job.setName(method);
            job.setTargetObject(context.getBean(Chores.class));
            job.setTargetMethod(method);
            job.afterPropertiesSet();
            context.getBean(Scheduler.class).scheduleJob(job.getObject(), TriggerBuilder.newTrigger().build());
        }
        JobRepository jobs = context.getBean(JobRepository.class);
        var step = new StepBuilder("load", jobs)
                .tasklet((part, chunk) -> RepeatStatus.continueIf(send("step") == 0), context.getBean(PlatformTransactionManager.class))
                .build();
        context.getBean(JobLauncher.class).run(new JobBuilder("nightly", jobs).start(step).build(), new JobParameters());
        DONE.acquire(3);
        context.getBean(Scheduler.class).shutdown(true);
        System.exit(0);
    }
}
