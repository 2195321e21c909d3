package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.HashMap;
import java.util.Map;

/**
 * One row of {@link EntryPointTable}: which methods, what happens there, and where the advice finds its facts.
 *
 * @param type the internal name of the class, the interface or the annotation
 * @param parameters how the method's descriptor starts
 */
record EntryPoint(
        Match match, String type, String method, String parameters, Action action, Map<Fact, Expression> facts) {

    enum Match {
        /** A method of the class that {@code type} names. */
        DECLARED,
        /** Any class's method of this name and these parameters. They tell enough, so no ancestor is read. */
        IMPLEMENTED,
        /** The same, outside the messaging libraries, whose adapters would give all listeners one name. */
        LISTENER,
        /** The same, in a class that names {@code type}: for parameters that tell too little, such as a list. */
        DIRECT_LISTENER,
        /** Any method with the annotation. */
        ANNOTATED
    }

    /** Each has its advice, by name so that only what is in use is ever loaded. */
    enum Action {
        BEGIN_SERVLET("ServletAdvice", "ServletAdvice"),
        BEGIN_HTTP("HttpEntry", "RequestExit"),
        BEGIN_METHOD("MethodEntry", "RequestExit"),
        BEGIN_DYNAMIC_TEST("DynamicTestEntry", "RequestExit"),
        BEGIN_KOTEST_CASE("KotestEntry", "RequestExit"),
        BEGIN_FIXTURE("FixtureEntry", "RequestExit"),
        REPORT_TEST("TestReportAdvice", "TestReportAdvice"),
        NEXT_TURN("TurnAdvice", "TurnAdvice"),
        BEGIN_GRAPHQL("GraphQlEntry", "RequestExit"),
        NAME_BY_MAPPING("MappingAdvice", "MappingAdvice"),
        NAME_BY_METHOD("TargetAdvice", "TargetAdvice"),
        FILL_ROUTE("PlaceholderAdvice", "PlaceholderAdvice"),
        NAME_BY_ROUTE("RouteAdvice", "RouteAdvice"),
        NAME_BY_HANDLER("HandlerAdvice", "HandlerAdvice"),
        HAND_OVER("HandOverAdvice", "HandOverAdvice"),
        FOLLOW_COROUTINE("CoroutineAdvice", "CoroutineAdvice"),
        WITHDRAW("WithdrawAdvice", "WithdrawAdvice"),
        RUN_TASK("TaskAdvice", "TaskAdvice"),
        START_TASK("TaskStartAdvice", "TaskStartAdvice"),
        END_TASK("TaskEndAdvice", "TaskEndAdvice"),
        WRAP_TASK("OwnThreadAdvice", "OwnThreadAdvice"),
        PAUSE("PauseAdvice", "PauseAdvice"),
        SUSPEND_TEST("SharedSetUpAdvice", "SharedSetUpAdvice");

        private static final String PACKAGE = "io.jdbcstat.record.advice.entry.";

        final String entryClass;
        final String exitClass;

        Action(String entryClass, String exitClass) {
            this.entryClass = PACKAGE + entryClass;
            this.exitClass = PACKAGE + exitClass;
        }
    }

    /** @param signature a name, for all its overloads, or a name and the start of a descriptor */
    static EntryPoint of(Action action, Match match, String type, String signature) {
        int open = signature.indexOf('(');
        int end = open < 0 ? signature.length() : open;
        return new EntryPoint(match, type, signature.substring(0, end), signature.substring(end), action, Map.of());
    }

    /** Named after the advised method, unless the row says otherwise. */
    static EntryPoint begin(String kind, Match match, String type, String signature) {
        return of(Action.BEGIN_METHOD, match, type, signature)
                .with(Fact.KIND, Expression.constant(kind))
                .named(Expression.advisedClass(), Expression.advisedMethod());
    }

    /** With a name that is no method's. */
    static EntryPoint begin(String kind, Match match, String type, String signature, Expression name) {
        return of(Action.BEGIN_METHOD, match, type, signature)
                .with(Fact.KIND, Expression.constant(kind))
                .with(Fact.TYPE, name);
    }

    static EntryPoint http(String type, String signature, Expression verb) {
        return of(Action.BEGIN_HTTP, Match.DECLARED, type, signature).with(Fact.VERB, verb);
    }

    static EntryPoint handler(String type, String signature, Expression verb) {
        return of(Action.NAME_BY_HANDLER, Match.DECLARED, type, signature).with(Fact.VERB, verb);
    }

    /** Names the request once the method has returned. */
    static EntryPoint route(String type, String signature, Expression verb, Expression route) {
        return of(Action.NAME_BY_ROUTE, Match.DECLARED, type, signature)
                .with(Fact.VERB, verb)
                .with(Fact.ROUTE, route);
    }

    static EntryPoint keyed(Action action, String type, String signature, Expression key) {
        return of(action, Match.DECLARED, type, signature).with(Fact.KEY, key);
    }

    EntryPoint unless(Expression skip) {
        return with(Fact.SKIP, skip);
    }

    EntryPoint with(Fact fact, Expression expression) {
        Map<Fact, Expression> more = new HashMap<>(facts);
        more.put(fact, expression);
        return new EntryPoint(match, type, method, parameters, action, more);
    }

    EntryPoint named(Expression type, Expression method) {
        return with(Fact.TYPE, type).with(Fact.METHOD, method);
    }

    EntryPoint continued() {
        return with(Fact.CONTINUED, Expression.constant(true));
    }

    /** An annotation's type as a class file writes it. */
    String typeDescriptor() {
        return "L" + type + ";";
    }
}
