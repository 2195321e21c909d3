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
        /** The server's object for an HTTP request. */
        REQUEST,
        DISPATCHER_TYPE,
        ASYNC_STARTED,
        STATUS
    }
}
