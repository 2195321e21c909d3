package io.jdbcstat.common.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadNamesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "main",
                "#31",
                "dw-24",
                "Test worker",
                "http-nio-8080-exec-3",
                "http-nio-127.0.0.1-8080-exec-3",
                "https-jsse-nio2-8443-exec-3",
                "qtp1234567890-45",
                "default task-1",
                "XNIO-1",
                "I/O dispatcher 3",
                "pool-1-thread-2",
                "tomcat-handler-12345678",
                "ForkJoinPool.commonPool-worker-1",
                "WebContainer : 3",
                "Jetty (winstone)-19",
                "RMI TCP Connection(3)-127.0.0.1",
                "quartzScheduler_Worker-1",
                "orders-importer",
                "Bücher-2",
                "org.springframework.kafka.KafkaListenerEndpointContainer#0-0-C-1"
            })
    void whatAPoolWroteStays(String name) {
        assertThat(ThreadNames.safe(name)).isSameAs(name);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            dw-24 - GET /reset?token=secret => dw-24
            Handling GET /reset?user=ann&token=secret from 10.0.0.1 : shop-1 Job/secret.jelly => shop-1
            Handling GET /secret : Jetty (winstone)-19 => Jetty (winstone)-19
            http-nio-8080-exec-3 url: /secret; user: ann => http-nio-8080-exec-3
            http-nio-8080-exec-3-secret-42 => http-nio-8080-exec-3
            http-nio-8080-exec-3[secret] => http-nio-8080-exec-3
            http-nio-8080-exec-3_secret_42 => http-nio-8080-exec-3
            qtp12-45/reset/secret => qtp12-45
            qtp12-45-secret => qtp12-45
            shop-7|secret => shop-7
            main user=secret => main
            main 4711-0815 => main
            import of secret 4711 on worker-2 => import worker-2
            GET /reset/secret http-nio-8080-exec-3 => http-nio-8080-exec-3
            10.0.0.1 [17] GET /secret HTTP/1.1 => ?
            /reset/secret => ?
            token=secret => token
            ann.secret@example.com => ?
            mail-ann-secret@example.com => mail-?
            session-3fa85f64-5717-4562-b3fc-2c963f66afa6 => session-?
            reset-s3cr3tt0ken-1 => reset-?-1
            card-4111111111111111 => card-?
            [ACTIVE] ExecuteThread: '12' for queue: 'secret' => [ACTIVE] ExecuteThread: '12'
            """)
    void whatARequestAddedGoes(String name, String shown) {
        assertThat(ThreadNames.safe(name)).isEqualTo(shown);
        assertThat(ThreadNames.safe(shown)).isEqualTo(shown);
    }
}
