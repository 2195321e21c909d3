package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_SERVLET;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.Expression.BOOLEAN;
import static io.jdbcstat.record.instrument.entry.Expression.INT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.List;

/** Servlets and filters. */
final class ServletEntryPoints {
    private final List<EntryPoint> rows;

    private ServletEntryPoints(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        ServletEntryPoints table = new ServletEntryPoints(rows);
        table.servlets("jakarta/servlet/");
        table.servlets("javax/servlet/");
    }

    private void servlets(String api) {
        String both = "(L" + api + "ServletRequest;L" + api + "ServletResponse;";
        rows.add(servlet(api, "Servlet", "service" + both + ")").with(Fact.TYPE, self()));
        rows.add(servlet(api, "FilterChain", "doFilter" + both + ")"));
        rows.add(servlet(api, "Filter", "doFilter" + both + "L" + api + "FilterChain;)"));
    }

    private static EntryPoint servlet(String api, String type, String signature) {
        Expression request = argument(0).asInterface(api + "http/HttpServletRequest");
        Expression response = argument(1).asInterface(api + "http/HttpServletResponse");
        Expression mapping = request.getInterface("getHttpServletMapping", api + "http/HttpServletMapping");
        return EntryPoint.of(BEGIN_SERVLET, IMPLEMENTED, api + type, signature)
                .with(Fact.REQUEST, argument(0))
                .with(Fact.VERB, request.get("getMethod", STRING))
                .with(Fact.ROUTE, mapping.get("getPattern", STRING))
                .with(Fact.SERVLET_NAME, mapping.get("getServletName", STRING))
                .with(Fact.DISPATCHER_TYPE, request.get("getDispatcherType", api + "DispatcherType"))
                .with(Fact.ASYNC_STARTED, request.get("isAsyncStarted", BOOLEAN))
                .with(Fact.ASYNC_CONTEXT, request.get("getAsyncContext", api + "AsyncContext"))
                .with(Fact.STATUS, response.get("getStatus", INT));
    }
}
