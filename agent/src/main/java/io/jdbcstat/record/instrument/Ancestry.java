package io.jdbcstat.record.instrument;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which JDBC interfaces a class has, read from its ancestors' class files. Loading the ancestors instead would define
 * them inside the transformer, where they could not be transformed themselves.
 */
final class Ancestry {
    private static final int MAX_DEPTH = 64;

    /** What one type has, itself or by inheritance. */
    static final class Lineage {
        final Set<Role> implemented = EnumSet.noneOf(Role.class);

        /** The roles whose fields it has, if it is transformed as it loads. */
        final Set<Role> withFields = EnumSet.noneOf(Role.class);

        /** The roles whose fields are added to this very class. */
        final Set<Role> newFields = EnumSet.noneOf(Role.class);

        boolean serializable;

        /** Some ancestor's class file could not be read. */
        boolean incomplete;
    }

    private final ClassLoader loader;
    private final Predicate<String> leftAlone;
    private final Map<String, Lineage> known = new HashMap<>();

    Ancestry(ClassLoader loader, Predicate<String> leftAlone) {
        this.loader = loader;
        this.leftAlone = leftAlone;
    }

    Lineage of(ClassOutline type) {
        return of(type, 0);
    }

    private Lineage of(ClassOutline type, int depth) {
        Lineage lineage = new Lineage();
        String superName = type.superName();
        Lineage parent = of(superName, depth);
        lineage.withFields.addAll(parent.withFields);
        // We do not look into the JDK's classes, so any but Object may be serializable.
        lineage.serializable = superName.startsWith("java/") && !superName.equals("java/lang/Object");
        inherit(lineage, parent);
        for (String name : type.interfaces()) {
            inherit(lineage, of(name, depth));
        }
        // A new interface would change a computed serialVersionUID.
        boolean mayChange = !lineage.serializable || type.declaresSerialVersion();
        if (mayChange
                && !lineage.implemented.isEmpty()
                && type.mayBeJdbc()
                && !leftAlone.test(type.name().replace('/', '.'))) {
            for (Role role : lineage.implemented) {
                if (lineage.withFields.add(role)) {
                    lineage.newFields.add(role);
                }
            }
        }
        return lineage;
    }

    private Lineage of(String name, int depth) {
        Lineage lineage = known.get(name);
        if (lineage == null) {
            lineage = read(name, depth);
            known.put(name, lineage);
        }
        return lineage;
    }

    private Lineage read(String name, int depth) {
        Lineage lineage = new Lineage();
        Role role = Role.ofInterface(name);
        if (role != null) {
            lineage.implemented.add(role);
        } else if (name.startsWith("java/") || name.startsWith("javax/sql/") || name.startsWith("javax/naming/")) {
            lineage.serializable = name.equals("java/io/Serializable") || name.equals("java/io/Externalizable");
        } else {
            ClassOutline outline = depth < MAX_DEPTH ? ClassOutline.read(loader, name) : null;
            if (outline != null) {
                return of(outline, depth + 1);
            }
            lineage.incomplete = true;
        }
        return lineage;
    }

    private static void inherit(Lineage heir, Lineage ancestor) {
        heir.implemented.addAll(ancestor.implemented);
        heir.serializable |= ancestor.serializable;
        heir.incomplete |= ancestor.incomplete;
    }
}
