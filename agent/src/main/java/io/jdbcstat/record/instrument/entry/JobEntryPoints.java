package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.ANNOTATED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.LISTENER;
import static io.jdbcstat.record.instrument.entry.EntryPoint.begin;
import static io.jdbcstat.record.instrument.entry.Expression.CLASS;
import static io.jdbcstat.record.instrument.entry.Expression.METHOD;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import java.util.List;

/** Scheduled jobs, and listeners for messages. */
final class JobEntryPoints {
    private final List<EntryPoint> rows;

    private JobEntryPoints(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        JobEntryPoints table = new JobEntryPoints(rows);
        table.jobs();
        table.listeners();
    }

    private void jobs() {
        String scheduling = "org/springframework/scheduling/";
        Expression task = self().as(scheduling + "support/ScheduledMethodRunnable");
        rows.add(begin("job", DECLARED, task.type(), "run()")
                .named(task.get("getTarget", OBJECT).get("getClass", CLASS), task.get("getMethod", METHOD)));
        annotated("job", scheduling + "annotation/", "Scheduled", "Schedules");
        rows.add(begin("job", IMPLEMENTED, "org/quartz/Job", "execute(Lorg/quartz/JobExecutionContext;)"));
    }

    private void listeners() {
        String spring = "org/springframework/";
        Expression handler = self().as(spring + "messaging/handler/invocation/InvocableHandlerMethod");
        rows.add(begin("message", DECLARED, handler.type(), "invoke(L" + spring + "messaging/Message;")
                .named(handler.get("getBeanType", CLASS), handler.get("getMethod", METHOD)));
        annotated("message", spring + "kafka/annotation/", "KafkaListener", "KafkaListeners", "KafkaHandler");
        annotated("message", spring + "jms/annotation/", "JmsListener", "JmsListeners");
        annotated("message", spring + "amqp/rabbit/annotation/", "RabbitListener", "RabbitListeners", "RabbitHandler");

        for (String jms : List.of("jakarta/jms/", "javax/jms/")) {
            listener(jms + "MessageListener", "onMessage(L" + jms + "Message;)");
        }
        listener(
                spring + "kafka/listener/GenericMessageListener",
                "onMessage(Lorg/apache/kafka/clients/consumer/ConsumerRecord");
        listener(spring + "amqp/core/MessageListener", "onMessage(L" + spring + "amqp/core/Message;");
        listener("com/rabbitmq/client/Consumer", "handleDelivery(L" + STRING + ";Lcom/rabbitmq/client/Envelope;");
    }

    /** For when the framework's call is on another thread, as with {@code @Async}. */
    private void annotated(String kind, String folder, String... annotations) {
        for (String annotation : annotations) {
            rows.add(begin(kind, ANNOTATED, folder + annotation, ""));
        }
    }

    private void listener(String type, String signature) {
        rows.add(begin("message", LISTENER, type, signature));
    }
}
