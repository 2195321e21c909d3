package io.jdbcstat.publish.jmx;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.Release;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.thread.Turn;
import io.jdbcstat.publish.jmx.Attributes.Reading;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.ImmutableDescriptor;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import org.jspecify.annotations.Nullable;

/**
 * {@code jdbcstat:type=Statements}. To a client it is an MXBean. It is written as a dynamic one because the JDK would
 * derive camelCase items from getters, and index a table by a single {@code key}.
 */
final class StatementsBean implements DynamicMBean {
    private final Map<String, Attributes.Definition> attributes = new LinkedHashMap<>();
    private final Map<String, Operations.Definition> operations = new LinkedHashMap<>();
    private final Turn turn = new Turn();
    private final Controls controls;
    private final Operations actions;
    private final Log log;
    private final MBeanInfo info;

    StatementsBean(Controls controls, Log log) throws OpenDataException {
        this.controls = controls;
        this.log = log;
        actions = new Operations(controls, turn, log);
        for (Attributes.Definition attribute : Attributes.all()) {
            attributes.put(attribute.item().name(), attribute);
        }
        for (Operations.Definition operation : actions.all()) {
            operations.put(operation.info().getName(), operation);
        }
        info = new MBeanInfo(
                StatementsBean.class.getName(),
                "Statistics of the SQL statements that this JVM sends",
                attributes.values().stream().map(StatementsBean::describe).toArray(MBeanAttributeInfo[]::new),
                null,
                operations.values().stream().map(Operations.Definition::info).toArray(MBeanOperationInfo[]::new),
                null,
                new ImmutableDescriptor(
                        JMX.MXBEAN_FIELD + "=true",
                        JMX.IMMUTABLE_INFO_FIELD + "=true",
                        JmxPublisher.VERSION_FIELD + "=" + Release.VERSION));
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        return info;
    }

    @Override
    public @Nullable Object getAttribute(String name) throws AttributeNotFoundException {
        try (Reading reading = new Reading(controls, turn)) {
            return read(name, reading);
        }
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        AttributeList values = new AttributeList();
        try (Reading reading = new Reading(controls, turn)) {
            for (String name : names) {
                try {
                    values.add(new Attribute(name, read(name, reading)));
                } catch (AttributeNotFoundException | IllegalStateException unreadable) {
                    // JMX reports this by leaving the attribute out.
                }
            }
        }
        return values;
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException, InvalidAttributeValueException {
        Attributes.Definition definition = attribute(attribute.getName());
        Option option = definition.option();
        if (option == null) {
            throw new AttributeNotFoundException(attribute.getName() + " is read-only");
        }
        Object value = Objects.requireNonNullElse(attribute.getValue(), "");
        OpenType<?> type = definition.item().type();
        if (!(value instanceof String) && !type.isValue(value)) {
            throw new InvalidAttributeValueException(attribute.getName() + " must be a " + typeName(type));
        }
        forClient(() -> {
            actions.set(option.toString(), value.toString());
            return null;
        });
    }

    @Override
    public AttributeList setAttributes(AttributeList changes) {
        AttributeList changed = new AttributeList();
        for (Attribute change : changes.asList()) {
            try {
                setAttribute(change);
                changed.add(change);
            } catch (JMException | IllegalArgumentException | IllegalStateException refused) {
                // JMX reports this by leaving the attribute out.
            }
        }
        return changed;
    }

    @Override
    public @Nullable Object invoke(String name, Object @Nullable [] arguments, String @Nullable [] signature)
            throws ReflectionException {
        Object[] given = arguments == null ? new Object[0] : arguments;
        Operations.Definition operation = operations.get(name);
        if (operation == null || !fits(given, operation.info().getSignature())) {
            String message = "no operation " + name + " takes these arguments";
            throw new ReflectionException(new NoSuchMethodException(message), message);
        }
        return forClient(() -> operation.body().apply(given));
    }

    private @Nullable Object read(String name, Reading reading) throws AttributeNotFoundException {
        Attributes.Definition definition = attribute(name);
        // These need no snapshot, and must answer while the aggregator does not.
        if (definition.option() != null || name.equals("Activity")) {
            return forClient(() -> definition.item().converter().convert(reading));
        }
        return forClient(() -> {
            LargeAnswers.requireRoomFor(name, reading.snapshot());
            return definition.item().converter().convert(reading);
        });
    }

    private Attributes.Definition attribute(String name) throws AttributeNotFoundException {
        Attributes.Definition definition = attributes.get(name);
        if (definition == null) {
            throw new AttributeNotFoundException("no attribute " + name + "; there are " + attributes.keySet());
        }
        return definition;
    }

    /** Lets only plain JDK exceptions out, with no cause: a client has none of our classes, or our libraries'. */
    @SuppressWarnings("UnusedException")
    private @Nullable Object forClient(Callable<@Nullable Object> work) {
        try {
            return work.call();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage());
        } catch (IllegalStateException e) {
            throw new IllegalStateException(e.getMessage());
        } catch (Throwable failure) {
            log.error("jmx", failure);
            throw new IllegalStateException(
                    "internal error in jdbcstat: " + failure.getClass().getName());
        }
    }

    private static boolean fits(Object[] arguments, MBeanParameterInfo[] parameters) {
        boolean fits = arguments.length == parameters.length;
        for (int i = 0; fits && i < arguments.length; i++) {
            fits = parameters[i].getType().equals("boolean")
                    ? arguments[i] instanceof Boolean
                    : arguments[i] instanceof String;
        }
        return fits;
    }

    private static MBeanAttributeInfo describe(Attributes.Definition attribute) {
        OpenType<?> type = attribute.item().type();
        return new MBeanAttributeInfo(
                attribute.item().name(),
                typeName(type),
                attribute.description(),
                true,
                attribute.option() != null,
                type.equals(SimpleType.BOOLEAN),
                new ImmutableDescriptor(Map.of(JMX.OPEN_TYPE_FIELD, type)));
    }

    private static String typeName(OpenType<?> type) {
        if (type.equals(SimpleType.BOOLEAN)) {
            return "boolean";
        }
        return type.equals(SimpleType.DOUBLE) ? "double" : type.getClassName();
    }
}
