package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.PAUSE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.handler;
import static io.jdbcstat.record.instrument.entry.EntryPoint.http;
import static io.jdbcstat.record.instrument.entry.Expression.BOOLEAN;
import static io.jdbcstat.record.instrument.entry.Expression.CLASS;
import static io.jdbcstat.record.instrument.entry.Expression.METHOD;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.List;

/** The implementations of JAX-RS, with or without a servlet around them. */
final class JaxRsEntryPoints {
    private final List<EntryPoint> rows;

    private JaxRsEntryPoints(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        JaxRsEntryPoints table = new JaxRsEntryPoints(rows);
        table.quarkus();
        table.jaxRs();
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
}
