package io.jdbcstat.record.advice.entry;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A parameter of advice that stands for an expression, such as {@code request.getMethod()}. It is evaluated at each
 * use, and only then. Where the entry point gives none, it is null, false or 0.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Read {
    Fact value();

    /** What advice can ask about a call. */
    enum Fact {
        /** This call is no entry point. */
        SKIP,
        KIND,
        /** It adds to its endpoint, and is no new request. */
        CONTINUED,
        TYPE,
        METHOD,
        VERB,
        /** A route's template, or a servlet's mapping. */
        ROUTE,
        SERVLET_NAME,
        /** The mapping of the servlet that a route is relative to. */
        SERVLET_MAPPING,
        /** Spring's {@code HandlerMethod}. */
        HANDLER,
        /** Spring's map of all mappings to their handlers. */
        MAPPINGS,
        /** A part of a route, such as <code>{repository}</code>, that {@link #ROUTE} replaces. */
        PLACEHOLDER,
        /** The server's object for an HTTP request. */
        REQUEST,
        /** The object that a request is found by on another thread. An entry point that has one answers later. */
        KEY,
        /** What to name SQL after if the key has no request. */
        TASK,
        DISPATCHER_TYPE,
        ASYNC_STARTED,
        ASYNC_CONTEXT,
        STATUS
    }
}
