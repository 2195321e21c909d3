package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.NAME_BY_METHOD;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.ANNOTATED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DIRECT_LISTENER;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.LISTENER;
import static io.jdbcstat.record.instrument.entry.EntryPoint.begin;
import static io.jdbcstat.record.instrument.entry.Expression.CLASS;
import static io.jdbcstat.record.instrument.entry.Expression.METHOD;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.constant;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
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
        table.cloudStream();
    }

    private void jobs() {
        String scheduling = "org/springframework/scheduling/";
        Expression task = self().as(scheduling + "support/ScheduledMethodRunnable");
        rows.add(begin("job", DECLARED, task.type(), "run()")
                .named(task.get("getTarget", OBJECT).get("getClass", CLASS), task.get("getMethod", METHOD)));
        annotated("job", scheduling + "annotation/", "Scheduled", "Schedules");
        rows.add(begin("job", IMPLEMENTED, "org/quartz/Job", "execute(Lorg/quartz/JobExecutionContext;)"));
        Expression adapter = self().as(scheduling + "quartz/MethodInvokingJobDetailFactoryBean$MethodInvokingJob");
        Expression invoker = adapter.field("methodInvoker", "org/springframework/util/MethodInvoker");
        rows.add(EntryPoint.of(NAME_BY_METHOD, DECLARED, adapter.type(), "executeInternal")
                .with(Fact.KIND, constant("job"))
                .named(invoker.get("getTargetClass", CLASS), invoker.get("getTargetMethod", STRING)));

        String batch = "org/springframework/batch/core/";
        batchStep(batch, batch + "StepExecution", batch);
        batchStep(batch, batch + "step/StepExecution", batch + "job/");
    }

    /** Spring Batch 6 moved some classes. The execution's own name for the step may hold a partition's number. */
    private void batchStep(String batch, String execution, String jobs) {
        Expression step = self().as(batch + "step/AbstractStep");
        Expression job = argument(0)
                .as(execution)
                .get("getJobExecution", jobs + "JobExecution")
                .get("getJobInstance", jobs + "JobInstance");
        rows.add(begin("job", DECLARED, step.type(), "execute(L" + execution + ";")
                .named(job.get("getJobName", STRING), step.get("getName", STRING)));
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
        for (String kind : List.of("", "Acknowledging", "ConsumerAware", "AcknowledgingConsumerAware")) {
            directListener(spring + "kafka/listener/Batch" + kind + "MessageListener", "onMessage(Ljava/util/List;");
        }
        directListener(spring + "jms/listener/SessionAwareMessageListener", "onMessage");
        directListener(spring + "amqp/core/BatchMessageListener", "onMessageBatch");
        directListener(spring + "amqp/rabbit/listener/api/ChannelAwareBatchMessageListener", "onMessageBatch");
        for (String broker : List.of("jms/", "amqp/rabbit/")) {
            Expression adapter = self().as(spring + broker + "listener/adapter/MessageListenerAdapter");
            rows.add(begin("message", DECLARED, adapter.type(), "invokeListenerMethod(L" + STRING + ";")
                    .named(adapter.get("getDelegate", OBJECT).get("getClass", CLASS), argument(0)));
        }
    }

    /** Named after the function's bean. The same wrapper serves {@code StreamBridge}, which only sends. */
    private void cloudStream() {
        String cloud = "org/springframework/cloud/";
        Expression wrapper = self().as(cloud + "stream/function/PartitionAwareFunctionWrapper");
        Expression name = wrapper.field("function", "java/util/function/Function")
                .as(cloud + "function/context/catalog/SimpleFunctionRegistry$FunctionInvocationWrapper")
                .get("getFunctionDefinition", STRING);
        rows.add(begin("message", DECLARED, wrapper.type(), "apply", name)
                .unless(name.isEqualTo(constant("streamBridge"))));
        rows.add(begin("job", DECLARED, wrapper.type(), "get()", name));
    }

    /** For when the framework's call is on another thread, as with {@code @Async}. */
    private void annotated(String kind, String folder, String... annotations) {
        for (String annotation : annotations) {
            rows.add(begin(kind, ANNOTATED, folder + annotation, ""));
        }
    }

    private void directListener(String type, String signature) {
        rows.add(begin("message", DIRECT_LISTENER, type, signature));
    }

    private void listener(String type, String signature) {
        rows.add(begin("message", LISTENER, type, signature));
    }
}
