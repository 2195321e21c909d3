package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("wide")
class JobsAndListenersIT {
    @ParameterizedTest
    @EnumSource
    void eachRunIsOneRequestWithItsCommit(Start start) throws Exception {
        Fork workers = new Program(
                        "org.springframework.kafka:spring-kafka:4.2.0",
                        "org.springframework.amqp:spring-rabbit:4.2.0",
                        "org.springframework:spring-jms:7.1.0",
                        "org.springframework:spring-jdbc:7.1.0",
                        "org.apache.activemq:activemq-broker:6.3.3",
                        "org.quartz-scheduler:quartz:2.5.2")
                .fork(List.of("Workers"));
        try (Running running = start.of(workers, "entry_points=Workers$Ref*#*,Workers$Billing#listedAndHandedOver")) {
            assertThat(new Endpoints(running.finish().successfully().snapshot()).lines())
                    .containsExactlyInAnyOrder(
                            "job Workers$Billing#nightly x1 {flush=1, nightly=1}",
                            "job Workers$Billing#handedOver x1 {handed_over=1}",
                            "job Workers$Cleanup#execute x1 {quartz=1}",
                            "message Workers$Billing#fromJms x1 {flush=1, jms=1}",
                            "message Workers$Billing#fromKafka x1 {flush=1, kafka=1}",
                            "message Workers$Billing#fromRabbit x1 {rabbit=1}",
                            "message Workers$PlainJms#onMessage x1 {plain_jms=1}",
                            "message Workers$PlainKafka#onMessage x1 {plain_kafka=1}",
                            "message Workers$PlainRabbit#handleDelivery x1 {plain_rabbit=1}",
                            "message Workers$KafkaBatch#onMessage x1 {kafka_batch=1}",
                            "message Workers$RabbitBatch#onMessageBatch x1 {rabbit_batch=1}",
                            "message Workers$WithSession#onMessage x1 {with_session=1}",
                            "message Workers$Delegate#handleMessage x1 {jms_delegate=1}",
                            "message Workers$Delegate#onBytes x1 {rabbit_delegate=1}",
                            "method Workers$Refunds#listed x1 {flush=1, listed=1}",
                            "method Workers$Billing#listedAndHandedOver x1 {listed_later=1}");
        }
    }
}
