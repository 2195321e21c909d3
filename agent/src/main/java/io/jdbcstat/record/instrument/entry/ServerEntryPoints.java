package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_GRAPHQL;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.END_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.RUN_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.START_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.WITHDRAW;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.begin;
import static io.jdbcstat.record.instrument.entry.EntryPoint.http;
import static io.jdbcstat.record.instrument.entry.EntryPoint.keyed;
import static io.jdbcstat.record.instrument.entry.EntryPoint.route;
import static io.jdbcstat.record.instrument.entry.Expression.BOOLEAN;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.constant;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.List;

/** Web frameworks and servers other than Spring's and those of JAX-RS. One on an event loop comes back to a
 * request many times, so it has rows that go on with it, by a key, and one that says when it has been answered. */
final class ServerEntryPoints {
    private final List<EntryPoint> rows;

    private ServerEntryPoints(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        ServerEntryPoints table = new ServerEntryPoints(rows);
        table.javalin();
        table.reactorNetty();
        table.micronaut();
        table.armeria();
        table.ktor();
        table.grpc();
        table.graphQl();
    }

    /** Its servlet begins the request. Version 7 turned the getters into fields. */
    private void javalin() {
        String endpoint = "io/javalin/router/Endpoint";
        String type = "io/javalin/http/HandlerType";
        Expression parsed = argument(0).as("io/javalin/router/ParsedEndpoint");
        Expression six = parsed.get("getEndpoint", endpoint);
        javalinRoute(parsed.type(), six.get("getMethod", type), six.get("getPath", STRING));
        Expression seven = argument(0).as(endpoint);
        javalinRoute(endpoint, seven.field("method", type), seven.field("path", STRING));
    }

    private void javalinRoute(String parameter, Expression type, Expression path) {
        String context = "io/javalin/http/servlet/JavalinServletContext";
        rows.add(route(context, "update(L" + parameter + ";", type.get("name", STRING), path)
                .unless(type.get("isHttpMethod", BOOLEAN).not()));
    }

    /** Under Spring WebFlux. */
    private void reactorNetty() {
        String server = "reactor/netty/http/server/";
        String operations = "reactor/netty/channel/ChannelOperations";
        Expression received =
                Expression.staticField(server + "HttpServerState", "REQUEST_RECEIVED", server + "HttpServerState");
        Expression request = argument(0).asInterface(server + "HttpServerRequest");
        rows.add(http(
                        server + "HttpServer$HttpServerHandle",
                        "onStateChange",
                        verbOf(request, "io/netty/handler/codec/http/"))
                .unless(argument(1).isEqualTo(received).not())
                .with(Fact.KEY, argument(0)));
        Expression body = self().as("reactor/netty/channel/FluxReceive");
        rows.add(keyed(RUN_TASK, server + "HttpServerOperations", "onInboundNext", self()));
        rows.add(keyed(RUN_TASK, body.type(), "drainReceiver", body.field("parent", operations)));
        rows.add(keyed(WITHDRAW, operations, "terminate()", self()));
    }

    /** The key is the request's attributes, which stay the same when a filter wraps it. */
    private void micronaut() {
        String server = "io/micronaut/http/server/";
        String router = "io/micronaut/web/router/";
        Expression verb = micronautRequest(0).get("getMethodName", STRING);
        rows.add(http(server + "netty/NettyRequestLifecycle", "handleNormal", verb)
                .with(Fact.KEY, attributesOf(0)));
        Expression template = argument(1)
                .asInterface(router + "UriRouteMatch")
                .getInterface("getRouteInfo", router + "UriRouteInfo")
                .get("getUriMatchTemplate", "io/micronaut/http/uri/UriMatchTemplate");
        String matched = "setRouteAttributes(Lio/micronaut/http/HttpRequest;L" + router + "UriRouteMatch;";
        rows.add(route(server + "RouteExecutor", matched, verb, template.text()));
        rows.add(keyed(RUN_TASK, server + "RouteExecutor", "callRoute", attributesOf(2)));
        rows.add(keyed(WITHDRAW, server + "netty/RoutingInBoundHandler", "cleanupRequest", attributesOf(0)));
    }

    private static Expression micronautRequest(int index) {
        return argument(index).asInterface("io/micronaut/http/HttpRequest");
    }

    private static Expression attributesOf(int index) {
        return micronautRequest(index).get("getAttributes", "io/micronaut/core/convert/value/MutableConvertibleValues");
    }

    private void armeria() {
        String common = "com/linecorp/armeria/common/";
        String server = "com/linecorp/armeria/server/";
        String anyContext = common + "RequestContext";
        Expression context = argument(2).asInterface(server + "ServiceRequestContext");
        Expression route = context.get("config", server + "ServiceConfig").getInterface("route", server + "Route");
        rows.add(http(server + "HttpServerHandler", "serve0", verbOf(context, common))
                .with(Fact.ROUTE, route.get("patternString", STRING))
                .with(Fact.KEY, context));
        rows.add(keyed(START_TASK, common + "ThreadLocalRequestContextStorage", "push", argument(0)));
        rows.add(keyed(END_TASK, common + "ThreadLocalRequestContextStorage", "pop", argument(0)));
        // A handler may hand work over from outside its context, and answer before that work starts.
        Expression executor = self().as(common + "AbstractContextAwareExecutor");
        rows.add(keyed(RUN_TASK, executor.type(), "execute", executor.get("contextOrNull", anyContext)));
        Expression log = self().as(common + "logging/DefaultRequestLog");
        rows.add(keyed(WITHDRAW, log.type(), "endResponse0", log.get("context", anyContext)));
    }

    private static Expression verbOf(Expression request, String folder) {
        return request.get("method", folder + "HttpMethod").get("name", STRING);
    }

    /**
     * The key is the call's coroutine. When that resumes, the method is entered again without a route. A route's text
     * has remarks, such as {@code /(method:GET)}, of which only a header's tells two handlers apart.
     */
    private void ktor() {
        String routing = "io/ktor/server/routing/";
        Expression verb = argument(0)
                .as("io/ktor/util/pipeline/PipelineContext")
                .get("getContext", OBJECT)
                .asInterface("io/ktor/server/application/ApplicationCall")
                .getInterface("getRequest", "io/ktor/server/request/ApplicationRequest")
                .getInterface("getLocal", "io/ktor/http/RequestConnectionPoint")
                .get("getMethod", "io/ktor/http/HttpMethod")
                .get("getValue", STRING);
        Expression remarks = constant("/\\((?!header)[^)]*\\)").as(STRING);
        rows.add(http(routing + "RoutingRoot", "executeResult", verb)
                .unless(argument(1).is(OBJECT).not())
                .with(
                        Fact.ROUTE,
                        argument(1)
                                .text()
                                .call(
                                        "replaceAll",
                                        STRING,
                                        remarks,
                                        constant("").as(STRING)))
                .with(Fact.KEY, TaskEntryPoints.jobOf(argument(3))));
    }

    /** A method of unknown type is a proxy's, which takes whatever name the client sends. */
    private void grpc() {
        String server = "io/grpc/internal/ServerImpl$ServerTransportListenerImpl";
        String callType = "io/grpc/internal/ServerCallImpl";
        String methodType = "io/grpc/MethodDescriptor$MethodType";
        Expression call = argument(1).as(server + "$ServerCallParameters").field("call", callType);
        Expression method = call.get("getMethodDescriptor", "io/grpc/MethodDescriptor");
        rows.add(begin("rpc", DECLARED, server, "startWrappedCall", method.get("getFullMethodName", STRING))
                .unless(method.get("getType", methodType)
                        .isEqualTo(Expression.staticField(methodType, "UNKNOWN", methodType)))
                .with(Fact.KEY, call));
        Expression listener = self().as(callType + "$ServerStreamListenerImpl");
        for (String event : List.of("messagesAvailable", "halfClosed", "onReady")) {
            rows.add(keyed(RUN_TASK, listener.type(), event, listener.field("call", callType)));
        }
        rows.add(keyed(WITHDRAW, listener.type(), "closed", listener.field("call", callType)));
    }

    /** GraphQL Java, which has checked the fields against the schema by now. A field's name is not its alias. */
    private void graphQl() {
        String execution = "graphql/execution/";
        Expression context = argument(0).as(execution + "ExecutionContext");
        Expression parameters = argument(1).as(execution + "ExecutionStrategyParameters");
        Expression operation = context.get("getOperationDefinition", "graphql/language/OperationDefinition")
                .get("getOperation", "graphql/language/OperationDefinition$Operation");
        Expression type = parameters
                .get("getExecutionStepInfo", execution + "ExecutionStepInfo")
                .get("getType", "graphql/schema/GraphQLOutputType")
                .asInterface("graphql/schema/GraphQLNamedType");
        Expression field = parameters
                .get("getFields", execution + "MergedSelectionSet")
                .get("getSubFieldsList", "java/util/List")
                .first()
                .as(execution + "MergedField");
        String signature = "execute(L" + context.type() + ";L" + parameters.type() + ";)";
        rows.add(EntryPoint.of(BEGIN_GRAPHQL, IMPLEMENTED, execution + "ExecutionStrategy", signature)
                .unless(parameters
                        .get("getPath", execution + "ResultPath")
                        .get("isRootPath", BOOLEAN)
                        .not())
                .with(Fact.VERB, operation.get("name", STRING))
                .named(type.get("getName", STRING), field.get("getName", STRING)));
    }
}
