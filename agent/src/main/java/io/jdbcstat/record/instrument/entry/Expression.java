package io.jdbcstat.record.instrument.entry;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to get a value inside an advised method, such as {@code ((HttpServletRequest) argument0).getMethod()}. It is
 * compiled into that method, where the framework's types are at hand, so the agent needs neither them nor reflection.
 * Types have their internal names.
 */
record Expression(List<Step> steps, String type, boolean typeIsInterface) {
    static final String OBJECT = "java/lang/Object";
    static final String STRING = "java/lang/String";
    static final String CLASS = "java/lang/Class";
    static final String METHOD = "java/lang/reflect/Method";
    static final String BOOLEAN = "Z";
    static final String INT = "I";

    enum Operation {
        SELF,
        ARGUMENT,
        CONSTANT,
        ADVISED_CLASS,
        ADVISED_METHOD,
        CAST,
        INSTANCE_OF,
        NOT,
        OR,
        FIELD,
        STATIC_FIELD,
        CALL,
        CALL_INTERFACE,
        CALL_STATIC_OF_INTERFACE
    }

    /**
     * @param operand an argument's index, a constant, or the name of a method or a field
     * @param parameters the descriptors of a method's parameters
     */
    record Step(Operation operation, String owner, @Nullable Object operand, String parameters, String result) {
        Step(Operation operation, String owner, @Nullable Object operand, String result) {
            this(operation, owner, operand, "", result);
        }
    }

    static Expression self() {
        return start(Operation.SELF, null);
    }

    static Expression argument(int index) {
        return start(Operation.ARGUMENT, index);
    }

    /** A string or a boolean. */
    static Expression constant(Object value) {
        return start(Operation.CONSTANT, value);
    }

    /** The class of {@code this}; in a static method, its own class's name. */
    static Expression advisedClass() {
        return start(Operation.ADVISED_CLASS, null);
    }

    static Expression advisedMethod() {
        return start(Operation.ADVISED_METHOD, null);
    }

    static Expression callStatic(String ofInterface, String method, String result) {
        Step call = new Step(Operation.CALL_STATIC_OF_INTERFACE, ofInterface, method, result);
        return new Expression(List.of(call), result, false);
    }

    static Expression staticField(String owner, String name, String type) {
        return new Expression(List.of(new Step(Operation.STATIC_FIELD, owner, name, type)), type, false);
    }

    Expression as(String className) {
        return then(new Step(Operation.CAST, className, null, className), false);
    }

    Expression asInterface(String name) {
        return then(new Step(Operation.CAST, name, null, name), true);
    }

    Expression is(String className) {
        return then(new Step(Operation.INSTANCE_OF, className, null, BOOLEAN), false);
    }

    Expression not() {
        return then(new Step(Operation.NOT, type, null, BOOLEAN), false);
    }

    /** Both sides are evaluated. */
    Expression or(Expression other) {
        return followedBy(other).then(new Step(Operation.OR, type, null, BOOLEAN), false);
    }

    Expression isEqualTo(Expression other) {
        return as(OBJECT).call("equals", BOOLEAN, other.as(OBJECT));
    }

    /** Calls a servlet request's {@code getAttribute}. */
    Expression attribute(String name) {
        return call("getAttribute", OBJECT, constant(name).as(STRING));
    }

    /** The first element of an {@code Iterable}. */
    Expression first() {
        return asInterface("java/lang/Iterable")
                .getInterface("iterator", "java/util/Iterator")
                .get("next", OBJECT);
    }

    Expression text() {
        return as(OBJECT).get("toString", STRING);
    }

    /** The advised class must have access to it. */
    Expression field(String name, String result) {
        return then(new Step(Operation.FIELD, type, name, result), false);
    }

    /** Each argument must have the very type of its parameter. */
    Expression call(String method, String result, Expression... arguments) {
        Expression all = this;
        StringBuilder parameters = new StringBuilder();
        for (Expression argument : arguments) {
            all = all.followedBy(argument);
            parameters.append(descriptorOf(argument.type));
        }
        Operation call = typeIsInterface ? Operation.CALL_INTERFACE : Operation.CALL;
        return all.then(new Step(call, type, method, parameters.toString(), result), false);
    }

    static String descriptorOf(String type) {
        return type.length() == 1 ? type : "L" + type + ";";
    }

    /** Calls a method that takes no argument, and returns a class or a primitive. */
    Expression get(String method, String result) {
        return call(method, result);
    }

    Expression getInterface(String method, String result) {
        return new Expression(get(method, result).steps, result, true);
    }

    private static Expression start(Operation operation, @Nullable Object operand) {
        return new Expression(List.of(new Step(operation, OBJECT, operand, OBJECT)), OBJECT, false);
    }

    private Expression followedBy(Expression other) {
        List<Step> both = new ArrayList<>(steps);
        both.addAll(other.steps);
        return new Expression(both, type, typeIsInterface);
    }

    private Expression then(Step step, boolean givesInterface) {
        List<Step> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Expression(longer, step.result, givesInterface);
    }
}
