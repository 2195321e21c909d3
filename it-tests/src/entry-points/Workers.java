import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import io.jdbcstat.it.entry.Sql;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.quartz.impl.DirectSchedulerFactory;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.RabbitListenerEndpointRegistry;
import org.springframework.amqp.rabbit.listener.api.ChannelAwareMessageListener;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jms.annotation.EnableJms;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.SessionAwareMessageListener;
import org.springframework.jms.listener.adapter.MessageListenerAdapter;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.AcknowledgingConsumerAwareMessageListener;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Runs each job and listener once, after a line on standard input. JMS has a broker in this JVM. Kafka and RabbitMQ have
 * none: their containers never start, and their listeners are called as the containers would call them.
 */
@EnableAsync
@EnableJms
@EnableKafka
@EnableRabbit
@EnableScheduling
@EnableTransactionManagement
@Import({Workers.Billing.class, Workers.Refunds.class})
public class Workers {
    private static final String ON_LEAP_DAYS = "0 0 0 29 2 *";
    private static final ActiveMQConnectionFactory BROKER =
            new ActiveMQConnectionFactory("vm://here?broker.persistent=false&broker.useJmx=false");
    private static final Semaphore DONE = new Semaphore(0);

    public static class Billing {
        @Scheduled(cron = ON_LEAP_DAYS)
        @Transactional
        public void nightly() {
            sendAndFlush("nightly");
        }

        @Scheduled(cron = ON_LEAP_DAYS)
        @Async
        public void handedOver() {
            Sql.send("handed_over");
        }

        @JmsListener(destination = "bills")
        @Transactional
        public void fromJms(String text) {
            sendAndFlush("jms");
            DONE.release();
        }

        @KafkaListener(id = "kafka", topics = "bills", autoStartup = "false")
        @Transactional
        public void fromKafka(String text) {
            sendAndFlush("kafka");
        }

        @RabbitListener(id = "rabbit", queues = "bills", autoStartup = "false")
        public void fromRabbit(byte[] body) {
            Sql.send("rabbit");
        }

        @Async
        public void listedAndHandedOver() {
            Sql.send("listed_later");
        }

        /** Like an ORM, it writes after the method has returned. */
        private static void sendAndFlush(String word) {
            Sql.send(word);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void beforeCommit(boolean readOnly) {
                    Sql.send("flush");
                }
            });
        }
    }

    public static class Refunds {
        @Transactional
        public void listed() {
            Billing.sendAndFlush("listed");
        }
    }

    public static class Cleanup implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            Sql.send("quartz");
            DONE.release();
        }
    }

    public static class PlainJms implements MessageListener {
        @Override
        public void onMessage(Message message) {
            Sql.send("plain_jms");
            DONE.release();
        }
    }

    public static class PlainKafka implements org.springframework.kafka.listener.MessageListener<String, String> {
        @Override
        public void onMessage(ConsumerRecord<String, String> record) {
            Sql.send("plain_kafka");
        }
    }

    public static class KafkaBatch implements BatchMessageListener<String, String> {
        @Override
        public void onMessage(List<ConsumerRecord<String, String>> records) {
            Sql.send("kafka_batch");
        }
    }

    public static class RabbitBatch implements org.springframework.amqp.core.BatchMessageListener {
        @Override
        public void onMessageBatch(List<org.springframework.amqp.core.Message> messages) {
            Sql.send("rabbit_batch");
        }
    }

    public static class WithSession implements SessionAwareMessageListener<TextMessage> {
        @Override
        public void onMessage(TextMessage message, Session session) {
            Sql.send("with_session");
        }
    }

    /** Spring's adapters call it by reflection. */
    public static class Delegate {
        public void handleMessage(String text) {
            Sql.send("jms_delegate");
        }

        public void onBytes(byte[] body) {
            Sql.send("rabbit_delegate");
        }
    }

    public static class PlainRabbit extends DefaultConsumer {
        PlainRabbit() {
            super(null);
        }

        @Override
        public void handleDelivery(String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
            Sql.send("plain_rabbit");
        }
    }

    @Bean
    DataSourceTransactionManager transactionManager() {
        return new DataSourceTransactionManager(new DriverManagerDataSource(Sql.URL));
    }

    @Bean
    ThreadPoolTaskExecutor taskExecutor() {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setWaitForTasksToCompleteOnShutdown(true);
        executor.setAwaitTerminationSeconds(60);
        return executor;
    }

    @Bean
    DefaultJmsListenerContainerFactory jmsListenerContainerFactory() {
        DefaultJmsListenerContainerFactory factory = new DefaultJmsListenerContainerFactory();
        factory.setConnectionFactory(BROKER);
        return factory;
    }

    @Bean
    ConcurrentKafkaListenerContainerFactory<String, String> kafkaListenerContainerFactory() {
        ConcurrentKafkaListenerContainerFactory<String, String> factory =
                new ConcurrentKafkaListenerContainerFactory<>();
        factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(Map.of()));
        return factory;
    }

    @Bean
    SimpleRabbitListenerContainerFactory rabbitListenerContainerFactory() {
        SimpleRabbitListenerContainerFactory factory = new SimpleRabbitListenerContainerFactory();
        factory.setConnectionFactory(new CachingConnectionFactory("127.0.0.1"));
        return factory;
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws Exception {
        try (Connection jms = BROKER.createConnection();
                AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext(Workers.class)) {
            Session session = jms.createSession();
            session.createConsumer(session.createQueue("plain")).setMessageListener(new PlainJms());
            jms.start();
            DirectSchedulerFactory.getInstance().createVolatileScheduler(1);
            Scheduler quartz = DirectSchedulerFactory.getInstance().getScheduler();
            quartz.scheduleJob(
                    JobBuilder.newJob(Cleanup.class).build(),
                    TriggerBuilder.newTrigger().build());
            System.out.println("ready");
            System.in.read();

            quartz.start();
            new JmsTemplate(BROKER).convertAndSend("bills", "secret");
            new JmsTemplate(BROKER).convertAndSend("plain", "secret");
            context.getBean(ScheduledTaskHolder.class)
                    .getScheduledTasks()
                    .forEach(task -> task.getTask().getRunnable().run());

            ConsumerRecord<String, String> record = new ConsumerRecord<>("bills", 0, 0, "secret", "secret");
            Object kafka = context.getBean(KafkaListenerEndpointRegistry.class)
                    .getListenerContainer("kafka")
                    .getContainerProperties()
                    .getMessageListener();
            ((AcknowledgingConsumerAwareMessageListener<String, String>) kafka).onMessage(record, null, null);
            new PlainKafka().onMessage(record);

            Object rabbit = ((AbstractMessageListenerContainer) context.getBean(RabbitListenerEndpointRegistry.class)
                            .getListenerContainer("rabbit"))
                    .getMessageListener();
            ((ChannelAwareMessageListener) rabbit)
                    .onMessage(new org.springframework.amqp.core.Message(new byte[1]), null);
            new PlainRabbit().handleDelivery("secret", null, null, null);

            new KafkaBatch().onMessage(List.of(record));
            new RabbitBatch().onMessageBatch(List.of());
            new WithSession().onMessage(null, null);
            new MessageListenerAdapter(new Delegate()).onMessage(session.createTextMessage("secret"));
            new org.springframework.amqp.rabbit.listener.adapter.MessageListenerAdapter(new Delegate(), "onBytes")
                    .onMessage(new org.springframework.amqp.core.Message(new byte[1]), null);

            context.getBean(Refunds.class).listed();
            context.getBean(Billing.class).listedAndHandedOver();
            DONE.acquire(3);
            quartz.shutdown(true);
        }
        System.exit(0);
    }
}
