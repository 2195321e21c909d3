package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.FILL_ROUTE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.NAME_BY_MAPPING;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.route;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.constant;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.List;

/** Where Spring MVC, WebFlux and Spring Data REST match a request to a route. They name requests, and begin none. */
final class SpringRoutes {
    private static final String WEB = "org/springframework/web/";
    private static final String MAP = "java/util/Map";

    private final List<EntryPoint> rows;

    private SpringRoutes(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        SpringRoutes table = new SpringRoutes(rows);
        table.mvc("jakarta/servlet/http/");
        table.mvc("javax/servlet/http/");
        table.webFlux();
        table.dataRest();
    }

    /** Not the mappings by URL: for a default handler they give the request's path as the pattern. */
    private void mvc(String api) {
        String mvc = WEB + "servlet/";
        String request = api + "HttpServletRequest";
        Expression matched = argument(2).asInterface(request);
        Expression mapping = self().as(mvc + "mvc/method/RequestMappingInfoHandlerMapping");
        String parameters = "(L" + mvc + "mvc/method/RequestMappingInfo;L" + STRING + ";L" + request;
        rows.add(inServlet(api, mapping.type(), "handleMatch" + parameters, matched)
                .with(Fact.HANDLER, mvcAttribute(matched, "bestMatchingHandler"))
                .with(Fact.MAPPINGS, mapping.get("getHandlerMethods", MAP)));
        rows.add(inServlet(
                api,
                mvc + "function/support/RouterFunctionMapping",
                "setAttributes(L" + request,
                argument(0).asInterface(request)));
    }

    private static EntryPoint inServlet(String api, String type, String signature, Expression request) {
        Expression servlet = request.getInterface("getHttpServletMapping", api + "HttpServletMapping");
        return EntryPoint.of(NAME_BY_MAPPING, DECLARED, type, signature)
                .with(Fact.VERB, request.get("getMethod", STRING))
                .with(Fact.SERVLET_MAPPING, servlet.get("getPattern", STRING))
                .with(Fact.ROUTE, mvcAttribute(request, "bestMatchingPattern"));
    }

    private static Expression mvcAttribute(Expression request, String name) {
        return request.attribute("org.springframework.web.servlet.HandlerMapping." + name);
    }

    private void webFlux() {
        String reactive = WEB + "reactive/";
        String method = "org/springframework/http/HttpMethod";
        Expression mapping = self().as(reactive + "result/method/RequestMappingInfoHandlerMapping");
        Expression info = argument(0).as(reactive + "result/method/RequestMappingInfo");
        Expression patterns = info.get("getPatternsCondition", reactive + "result/condition/PatternsRequestCondition")
                .get("getPatterns", "java/util/Set");
        Expression request = argument(2)
                .asInterface(WEB + "server/ServerWebExchange")
                .getInterface("getRequest", "org/springframework/http/server/reactive/ServerHttpRequest");
        rows.add(EntryPoint.of(NAME_BY_MAPPING, DECLARED, mapping.type(), "handleMatch(L" + info.type())
                .with(Fact.VERB, request.get("getMethod", method).get("name", STRING))
                .with(Fact.ROUTE, patterns.first().text())
                .with(Fact.HANDLER, argument(1))
                .with(Fact.MAPPINGS, mapping.get("getHandlerMethods", MAP)));

        Expression key = constant("org.springframework.web.reactive.HandlerMapping.bestMatchingPattern");
        rows.add(route(
                reactive + "function/server/support/RouterFunctionMapping",
                "setAttributes",
                argument(1)
                        .asInterface(reactive + "function/server/ServerRequest")
                        .get("method", method)
                        .get("name", STRING),
                argument(0).asInterface(MAP).call("get", OBJECT, key).text()));
    }

    /** Each value comes from the path. But its method returns normally only for one that the application exports. */
    private void dataRest() {
        fill("RepositoryRestHandlerMapping", "exposeEffectiveLookupPathKey", "/{repository}", argument(2));
        fill("RepositorySearchController", "checkExecutability", "{search}", argument(1));
        fill("RepositoryPropertyReferenceController", "doWithReferencedProperty", "{property}", argument(2));
    }

    private void fill(String type, String method, String placeholder, Expression value) {
        rows.add(EntryPoint.of(FILL_ROUTE, DECLARED, "org/springframework/data/rest/webmvc/" + type, method)
                .with(Fact.PLACEHOLDER, constant(placeholder))
                .with(Fact.ROUTE, value.as(STRING)));
    }
}
