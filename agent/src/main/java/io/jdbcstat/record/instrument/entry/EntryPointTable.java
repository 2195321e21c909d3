package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_DYNAMIC_TEST;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_HTTP;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_METHOD;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_SERVLET;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.NAME_BY_HANDLER;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.NAME_BY_ROUTE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.PAUSE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.SUSPEND_TEST;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.ANNOTATED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.LISTENER;
import static io.jdbcstat.record.instrument.entry.Expression.BOOLEAN;
import static io.jdbcstat.record.instrument.entry.Expression.CLASS;
import static io.jdbcstat.record.instrument.entry.Expression.INT;
import static io.jdbcstat.record.instrument.entry.Expression.METHOD;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.constant;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.ArrayList;
import java.util.List;

/**
 * Every entry point that needs no setting. Where a framework calls the application's method, the row is the framework's
 * call: one class to change instead of hundreds, and it encloses the commit that a proxy makes after the method.
 */
final class EntryPointTable {
    private final List<EntryPoint> rows = new ArrayList<>();

    private EntryPointTable() {}

    static List<EntryPoint> rows() {
        EntryPointTable table = new EntryPointTable();
        table.servlets("jakarta/servlet/");
        table.servlets("javax/servlet/");
        table.quarkus();
        table.jaxRs();
        table.jobs();
        table.listeners();
        table.jupiter();
        table.junit4AndTestNg();
        table.sharedSetUp();
        return table.rows;
    }

    /** @param setting such as {@code com.acme.Billing#run} */
    static EntryPoint listed(String setting) {
        String type = setting.substring(0, setting.indexOf('#'));
        String method = setting.substring(type.length() + 1);
        return begin("method", DECLARED, type.replace('.', '/'), method).named(constant(type), constant(method));
    }

    private void servlets(String api) {
        String both = "(L" + api + "ServletRequest;L" + api + "ServletResponse;";
        rows.add(servlet(api, "Servlet", "service" + both + ")").with(Fact.TYPE, self()));
        rows.add(servlet(api, "FilterChain", "doFilter" + both + ")"));
        rows.add(servlet(api, "Filter", "doFilter" + both + "L" + api + "FilterChain;)"));

        // Not Spring's mappings by URL: for a default handler they give the request's path as the pattern.
        String spring = "org/springframework/web/servlet/";
        String request = api + "http/HttpServletRequest";
        rows.add(springRoute(
                spring + "mvc/method/RequestMappingInfoHandlerMapping",
                "handleMatch(L" + spring + "mvc/method/RequestMappingInfo;L" + STRING + ";L" + request,
                argument(2).asInterface(request)));
        rows.add(springRoute(
                spring + "function/support/RouterFunctionMapping",
                "setAttributes(L" + request,
                argument(0).asInterface(request)));
    }

    private static EntryPoint servlet(String api, String type, String signature) {
        Expression request = argument(0).asInterface(api + "http/HttpServletRequest");
        Expression response = argument(1).asInterface(api + "http/HttpServletResponse");
        Expression mapping = request.getInterface("getHttpServletMapping", api + "http/HttpServletMapping");
        return EntryPoint.of(BEGIN_SERVLET, IMPLEMENTED, api + type, signature)
                .with(Fact.REQUEST, argument(0))
                .with(Fact.VERB, request.get("getMethod", STRING))
                .with(Fact.ROUTE, mapping.get("getPattern", STRING))
                .with(Fact.DISPATCHER_TYPE, request.get("getDispatcherType", api + "DispatcherType"))
                .with(Fact.ASYNC_STARTED, request.get("isAsyncStarted", BOOLEAN))
                .with(Fact.STATUS, response.get("getStatus", INT));
    }

    private static EntryPoint springRoute(String type, String signature, Expression request) {
        return EntryPoint.of(NAME_BY_ROUTE, DECLARED, type, signature)
                .with(Fact.VERB, request.get("getMethod", STRING))
                .with(
                        Fact.ROUTE,
                        request.attribute("org.springframework.web.servlet.HandlerMapping.bestMatchingPattern"));
    }

    /** The handler chain runs first on an event loop, and then on a worker. The REST client has the same chain. */
    private void quarkus() {
        String chain = "org/jboss/resteasy/reactive/common/core/AbstractResteasyReactiveContext";
        String server = "org/jboss/resteasy/reactive/server/";
        String request = server + "core/ResteasyReactiveRequestContext";
        Expression isClient = self().is(request).not();
        Expression onEventLoop = Expression.callStatic("io/vertx/core/Context", "isOnEventLoopThread", BOOLEAN);
        rows.add(http(chain, "run()", self().as(request).get("getMethod", STRING))
                .with(Fact.SKIP, onEventLoop.or(isClient))
                .with(Fact.REQUEST, self()));
        rows.add(EntryPoint.of(PAUSE, DECLARED, chain, "suspend()")
                .with(Fact.SKIP, isClient)
                .with(Fact.REQUEST, self()));

        Expression target = argument(0).as(request).get("getTarget", server + "mapping/RuntimeResource");
        rows.add(handler(
                        server + "handlers/InvocationHandler",
                        "handle(L" + request,
                        target.get("getHttpMethod", STRING))
                .named(target.get("getResourceClass", CLASS), target.get("getJavaMethodName", STRING)));
    }

    private void jaxRs() {
        String jersey = "org/glassfish/jersey/server/";
        String request = jersey + "ContainerRequest";
        String context = jersey + "internal/process/RequestProcessingContext";
        String invoker = jersey + "model/ResourceMethodInvoker";
        Expression verb = argument(0).as(request).get("getMethod", STRING);
        rows.add(http(jersey + "ServerRuntime", "process(L" + request, verb));
        verb = argument(0).as(context).get("request", request).get("getMethod", STRING);
        rows.add(handler(invoker, "apply(L" + context, verb)
                .named(
                        self().as(invoker).get("getResourceClass", CLASS),
                        self().as(invoker).get("getResourceMethod", METHOD)));

        String resteasy = "org/jboss/resteasy/";
        String exchange = "(L" + resteasy + "spi/HttpRequest;L" + resteasy + "spi/HttpResponse;";
        invoker = resteasy + "core/ResourceMethodInvoker";
        verb = argument(0).asInterface(resteasy + "spi/HttpRequest").get("getHttpMethod", STRING);
        rows.add(http(resteasy + "core/SynchronousDispatcher", "invoke" + exchange + ")", verb));
        rows.add(handler(invoker, "invoke" + exchange + "L" + OBJECT, verb)
                .named(
                        self().as(invoker).get("getResourceClass", CLASS),
                        self().as(invoker).get("getMethod", METHOD)));

        String cxf = "org/apache/cxf/jaxrs/";
        Expression resource = argument(0).as(cxf + "model/ClassResourceInfo");
        Expression operation = argument(1).as(cxf + "model/OperationResourceInfo");
        rows.add(handler(
                        cxf + "JAXRSInvoker",
                        "getMethodToInvoke(L" + resource.type() + ";L" + operation.type(),
                        operation.get("getHttpMethod", STRING))
                .named(resource.get("getServiceClass", CLASS), operation.get("getMethodToInvoke", METHOD)));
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

    /**
     * JUnit 5 and 6. A factory's run encloses its dynamic tests, each of which is a request, so its own parts are taken
     * one by one.
     */
    private void jupiter() {
        String descriptors = "org/junit/jupiter/engine/descriptor/";
        String context = "(Lorg/junit/jupiter/engine/execution/JupiterEngineExecutionContext;";
        Expression test = self().as(descriptors + "TestMethodTestDescriptor");
        Expression type = test.get("getTestClass", CLASS);
        Expression method = test.get("getTestMethod", METHOD).get("getName", STRING);
        rows.add(begin("test", DECLARED, test.type(), "execute" + context)
                .named(type, method)
                .with(Fact.SKIP, self().is(descriptors + "TestFactoryTestDescriptor")));
        for (String part : List.of(
                "BeforeEachCallbacks",
                "BeforeEachMethods",
                "BeforeTestExecutionCallbacks",
                "AfterTestExecutionCallbacks",
                "AfterEachMethods",
                "AfterEachCallbacks")) {
            rows.add(begin("test", DECLARED, test.type(), "invoke" + part + context)
                    .named(type, method)
                    .continued());
        }
        rows.add(begin("test", ANNOTATED, "org/junit/jupiter/api/TestFactory", "")
                .continued());
        rows.add(EntryPoint.of(
                BEGIN_DYNAMIC_TEST, DECLARED, descriptors + "DynamicTestTestDescriptor", "execute" + context));
    }

    private void junit4AndTestNg() {
        String runners = "org/junit/runners/";
        Expression runner = self().as(runners + "ParentRunner");
        Expression method = argument(0).as(runners + "model/FrameworkMethod");
        rows.add(begin("test", IMPLEMENTED, runner.type(), "runChild(L" + method.type() + ";")
                .named(
                        runner.get("getTestClass", runners + "model/TestClass").get("getJavaClass", CLASS),
                        method.get("getMethod", METHOD)));

        String invokers = "org/testng/internal/invokers/";
        Expression arguments = argument(0).as(invokers + "TestMethodArguments");
        rows.add(begin("test", DECLARED, invokers + "TestInvoker", "invokeMethod(L" + arguments.type() + ";")
                .named(
                        arguments.get("getInstance", OBJECT).get("getClass", CLASS),
                        arguments
                                .getInterface("getTestMethod", "org/testng/ITestNGMethod")
                                .get("getMethodName", STRING)));
    }

    /** What would otherwise count against whichever test runs first, or last. */
    private void sharedSetUp() {
        // The first instance runs the class's static initialiser.
        suspend("org/junit/runners/BlockJUnit4ClassRunner", "createTest");
        suspend(
                "org/testng/internal/invokers/ConfigInvoker",
                "invokeBeforeGroupsConfigurations",
                "invokeAfterGroupsConfigurations");
        suspend("org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate", "loadContext");
        suspend("org/springframework/context/support/AbstractApplicationContext", "refresh()", "close()");
        suspend("org/springframework/boot/SpringApplication", "run([Ljava/lang/String;)");
        suspend("org/hibernate/tool/schema/spi/SchemaManagementToolCoordinator", "process");
        suspend("org/flywaydb/core/Flyway", "migrate()", "clean()");
        suspend("liquibase/database/DatabaseFactory", "findCorrectDatabaseImplementation");
        suspend("liquibase/Liquibase", "update", "dropAll");
        suspend("liquibase/command/CommandScope", "execute()");
    }

    /** Named after the advised method, unless the row says otherwise. */
    private static EntryPoint begin(String kind, EntryPoint.Match match, String type, String signature) {
        return EntryPoint.of(BEGIN_METHOD, match, type, signature)
                .with(Fact.KIND, constant(kind))
                .named(Expression.advisedClass(), Expression.advisedMethod());
    }

    private static EntryPoint http(String type, String signature, Expression verb) {
        return EntryPoint.of(BEGIN_HTTP, DECLARED, type, signature).with(Fact.VERB, verb);
    }

    private static EntryPoint handler(String type, String signature, Expression verb) {
        return EntryPoint.of(NAME_BY_HANDLER, DECLARED, type, signature).with(Fact.VERB, verb);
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

    private void suspend(String type, String... signatures) {
        for (String signature : signatures) {
            rows.add(EntryPoint.of(SUSPEND_TEST, DECLARED, type, signature));
        }
    }
}
