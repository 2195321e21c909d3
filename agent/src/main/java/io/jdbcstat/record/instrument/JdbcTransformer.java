package io.jdbcstat.record.instrument;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.stack.Wrappers;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the JDBC classes out of all that load, by what they implement and declare, never by a driver's name. */
final class JdbcTransformer implements ClassFileTransformer {
    private static final String HOOKS = Hooks.class.getName();
    private static final List<String> GENERATED =
            List.of("$MockitoMock$", "$$EnhancerBy", "$$SpringCGLIB", "$$EasyMock");

    /** A statement that such a class makes is never the application's. */
    private static final Set<Role> REPORTING =
            EnumSet.of(Role.RESULT_SET, Role.DATABASE_METADATA, Role.RESULT_METADATA);

    private final Weaver weaver;
    private final DriverReport report;
    private final List<String> layers = new ArrayList<>(Wrappers.LAYERS);
    private final Runnable onDriver;
    private final Log log;

    /** This instance handles the classes that were loaded before an attach, and no others. */
    private final boolean forLoadedClasses;

    private final Predicate<String> leftAlone = new Predicate<>() {
        @Override
        public boolean test(String className) {
            return reasonToSkip(className) != null;
        }
    };

    JdbcTransformer(
            Weaver weaver,
            DriverReport report,
            Settings settings,
            Runnable onDriver,
            Log log,
            boolean forLoadedClasses) {
        this.weaver = weaver;
        this.report = report;
        this.layers.addAll(settings.wrappers());
        this.onDriver = onDriver;
        this.log = log;
        this.forLoadedClasses = forLoadedClasses;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || !Loaders.isApplicationLoader(loader) || (forLoadedClasses && redefined == null)) {
            return null;
        }
        String className = null;
        try {
            ClassOutline outline = new ClassOutline(bytes);
            if (!outline.mayBeJdbc()
                    || outline.superName().equals("java/lang/reflect/Proxy")
                    || outline.mentions("java/sql/Jdbcstat")) {
                return null;
            }
            className = outline.name().replace('/', '.');
            return transform(loader, className, outline, redefined, bytes);
        } catch (Throwable failure) {
            // Bytes that are no class file are the JVM's to refuse.
            if (className != null) {
                report.add(className, false, "failed: " + failure.getClass().getName());
                log.error("instrument", failure);
            }
            return null;
        }
    }

    private byte @Nullable [] transform(
            ClassLoader loader, String className, ClassOutline outline, @Nullable Class<?> redefined, byte[] bytes) {
        Ancestry.Lineage lineage = new Ancestry(loader, leftAlone).of(outline);
        Set<Role> roles = rolesOf(outline, lineage);
        boolean takesBack = PoolReturns.methodOf(className) != null;
        if (roles.isEmpty() && !takesBack) {
            return null;
        }
        if (!lineage.implemented.isEmpty()) {
            report.addJdbcClass(className);
        }
        String reason = reasonToSkip(className);
        if (reason == null && !Loaders.seesHooks(loader)) {
            reason = "its class loader hides " + HOOKS;
        }
        if (reason != null) {
            report.add(className, false, reason);
            return null;
        }
        boolean pool = Wrappers.isPool(className);
        if (pool && !takesBack && !roles.contains(Role.CONNECTION) && !roles.contains(Role.DATA_SOURCE)) {
            return null;
        }
        onDriver.run();
        Set<Role> newFields = redefined == null ? lineage.newFields : fieldsOf(redefined);
        if (pool) {
            // A pool's wrapper keeps its loan, and nothing else.
            newFields.retainAll(Set.of(Role.CONNECTION));
        }
        // Any of a result set's 80 updaters may lead to a catalog query; advising them all would slow the start.
        boolean onlyReports = !roles.isEmpty() && REPORTING.containsAll(roles);
        Set<String> withOwnSql = onlyReports ? outline.methodsThatMakeStatements() : Set.of();
        byte[] woven = weaver.weave(bytes, new Plan(className, roles, newFields, pool, withOwnSql));
        if (woven != null) {
            report.add(
                    className,
                    !pool,
                    pool
                            ? "a pool: its borrows are timed, and statements count in the driver"
                            : forLoadedClasses ? "instrumented after it was loaded" : "instrumented");
        }
        return woven;
    }

    /** SQLite, Oracle and Tomcat keep JDBC methods in classes that leave the interface to a subclass. */
    private static Set<Role> rolesOf(ClassOutline outline, Ancestry.Lineage lineage) {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        roles.addAll(lineage.implemented);
        boolean open = outline.isAbstract() || lineage.incomplete;
        if (outline.declaresMethod("executeQuery", ")Ljava/sql/ResultSet;")
                && (open || outline.declaresMethod("getUpdateCount", "()I"))) {
            roles.add(Role.STATEMENT);
        }
        if (outline.declaresMethod("prepareStatement", ")Ljava/sql/PreparedStatement;")
                && outline.declaresMethod("createStatement", ")Ljava/sql/Statement;")) {
            roles.add(Role.CONNECTION);
        }
        if (outline.declaresMethod("next", "()Z") && outline.declaresMethod("wasNull", "()Z")) {
            roles.add(Role.RESULT_SET);
        }
        if (outline.declaresMethod("getConnection", "()Ljava/sql/Connection;")
                && outline.declaresMethod("getLoginTimeout", "()I")) {
            roles.add(Role.DATA_SOURCE);
        }
        if (outline.declaresMethod("copyIn", "/copy/CopyIn;")
                || outline.declaresMethod("endCopy", "()J")
                || outline.declaresMethod("readFromCopy", "()[B")
                || outline.declaresMethod("cancelCopy", "()V")) {
            roles.add(Role.COPY);
        }
        if (roles.contains(Role.XA_RESOURCE) && !outline.mentions("java/sql/")) {
            // A message broker's or a cache's.
            roles.remove(Role.XA_RESOURCE);
        }
        return roles;
    }

    /** A redefinition must keep the class's shape: exactly the fields that it was given when it loaded. */
    private static Set<Role> fieldsOf(Class<?> loaded) {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        for (Role role : Role.values()) {
            if (Arrays.asList(loaded.getInterfaces()).contains(AddedFields.interfaceOf(role))) {
                roles.add(role);
            }
        }
        return roles;
    }

    private @Nullable String reasonToSkip(String className) {
        for (String mark : GENERATED) {
            if (className.contains(mark)) {
                return "a mock or a generated proxy";
            }
        }
        return Wrappers.startsWithAny(className, layers) ? "a wrapper: statements count in the driver" : null;
    }
}
