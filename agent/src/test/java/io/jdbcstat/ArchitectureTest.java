package io.jdbcstat;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.stack.CallStack;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.asm.Advice;
import org.junit.jupiter.api.Test;

/** The rules of docs/contributing/design.md. */
class ArchitectureTest {
    private static final String ROOT = "io.jdbcstat.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.jdbcstat");
    private static final Set<String> JAVA_BASE = Object.class.getModule().getPackages();

    /** Pure functions and plumbing, which every part may use. */
    private static final String SHARED = "common sql url stack stats ";

    /** The way of the data: what each part may use. A name with a dot is a library, with its subpackages. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            entry("launcher", "java.lang.instrument"),
            entry("hook", ""),
            entry(
                    "backport",
                    "java.lang.instrument java.lang.management javax.xml.stream net.bytebuddy xyz.wagyourtail"),
            entry("common", "com.google.re2j"),
            entry("sql", ""),
            entry("url", "sql"),
            entry("stats", "common sql url com.datadoghq com.fasterxml de.siegmar org.agrona"),
            entry("stack", "stats"),
            entry("history", "common stats"),
            entry(
                    "record",
                    SHARED + "hook event java.lang.instrument java.sql javax.sql javax.transaction net.bytebuddy"),
            entry("event", SHARED + "com.google.re2j org.jctools.queues.atomic"),
            entry(
                    "aggregate",
                    SHARED
                            + "record event history com.datadoghq java.lang.management org.agrona org.jctools.queues.atomic"),
            entry("show", SHARED + "com.datadoghq"),
            entry(
                    "publish",
                    SHARED + "aggregate history show com.datadoghq com.google.re2j io.prometheus java.lang.management"
                            + " javax.management"),
            entry(
                    "cli",
                    SHARED
                            + "history publish show com.sun.tools.attach java.rmi java.sql javax.management javax.xml.stream"
                            + " org.jline org.postgresql picocli"),
            entry(
                    "agent",
                    SHARED + "hook record event aggregate publish java.lang.instrument java.lang.management java.sql"));

    private static String[] in(String... parts) {
        return Arrays.stream(parts).map(part -> ROOT + part + "..").toArray(String[]::new);
    }

    private static String partOf(String packageName) {
        return packageName.substring(ROOT.length()).split("\\.", -1)[0];
    }

    @Test
    void partsUseOnlyWhatIsListed() {
        assertThat(CLASSES.stream().map(type -> partOf(type.getPackageName())).collect(Collectors.toSet()))
                .isEqualTo(MAY_USE.keySet());
        Set<String> unlisted = new TreeSet<>();
        for (JavaClass type : CLASSES) {
            String part = partOf(type.getPackageName());
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                JavaClass target = dependency.getTargetClass().getBaseComponentType();
                String used = target.getPackageName();
                String name = used.startsWith(ROOT) ? partOf(used) : used;
                boolean listed = Arrays.stream((part + " org.jspecify " + MAY_USE.get(part)).split(" ", -1))
                        .anyMatch(allowed -> name.equals(allowed) || name.startsWith(allowed + "."));
                if (!listed && !target.isPrimitive() && !(used.startsWith("java.") && JAVA_BASE.contains(used))) {
                    unlisted.add(type.getName() + " -> " + used);
                }
            }
        }
        assertThat(unlisted).isEmpty();
    }

    @Test
    void partsHaveNoCycles() {
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void readersReachTheAggregatorOnlyThroughItsControls() {
        noClasses()
                .that()
                .resideInAnyPackage(in("publish"))
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(in("aggregate"))
                        .and(JavaClass.Predicates.resideOutsideOfPackages(in("aggregate.control"))))
                .check(CLASSES);
    }

    @Test
    void adviceSeesOnlyTheHooks() {
        classes()
                .that()
                .resideInAnyPackage(in("record.advice"))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        ROOT + "record.advice..", ROOT + "hook", "java..", "net.bytebuddy..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void adviceOnlyHasAnnotatedStaticMethodsThatSuppressEverything() {
        var advice = CLASSES.stream()
                .filter(type -> type.getPackageName().startsWith(ROOT + "record.advice"))
                .filter(type -> !type.isAnnotation() && !type.isEnum())
                .toList();
        assertThat(advice).allMatch(type -> type.getFields().isEmpty());
        var methods = advice.stream()
                .flatMap(type -> Arrays.stream(type.reflect().getDeclaredMethods()))
                .toList();
        assertThat(methods)
                .isNotEmpty()
                .allMatch(method -> Modifier.isStatic(method.getModifiers()) && suppressed(method) == Throwable.class);
    }

    private static Class<?> suppressed(Method method) {
        Advice.OnMethodEnter enter = method.getAnnotation(Advice.OnMethodEnter.class);
        Advice.OnMethodExit exit = method.getAnnotation(Advice.OnMethodExit.class);
        return enter != null ? enter.suppress() : exit != null ? exit.suppress() : null;
    }

    @Test
    void applicationThreadsNeverWait() {
        String[] hot = {ROOT + "hook", ROOT + "record.probe..", ROOT + "event..", ROOT + "sql", ROOT + "url"};
        noMethods()
                .that()
                .areDeclaredInClassesThat()
                .resideInAnyPackage(hot)
                .should()
                .haveModifier(JavaModifier.SYNCHRONIZED)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(hot)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(util\\.(stream|regex)|nio\\.(file|channels))\\..*|java\\.io\\.(File|Print).*|java\\.util\\.concurrent\\.(.*(Lock|Blocking.*|Latch|Future.*|Semaphore)|ConcurrentHashMap)")
                .orShould()
                .callMethodWhere(describe(
                        "waits",
                        call -> call.getName().matches("sleep|park.*|wait|join|yield")
                                && call.getTargetOwner()
                                        .getName()
                                        .matches("java\\.lang\\.(Thread|Object)|.*LockSupport")))
                .check(CLASSES);
    }

    @Test
    void tableBelongsToOneThread() {
        noFields()
                .that()
                .areDeclaredInClassesThat()
                .resideInAnyPackage(in("aggregate.table", "aggregate.findings"))
                .should()
                .haveModifier(JavaModifier.VOLATILE)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(in("aggregate.table", "aggregate.findings"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.util.concurrent..")
                .check(CLASSES);
    }

    @Test
    void onlyTheProbeFillsParcels() {
        noClasses()
                .that()
                .resideOutsideOfPackages(in("record.probe", "event"))
                .should()
                .callMethodWhere(describe(
                        "changes a parcel",
                        call -> call.getName().matches("add|grow|seal")
                                && call.getTargetOwner().isAssignableTo(Parcel.class)))
                .check(CLASSES);
    }

    @Test
    void eachFieldIsWrittenByOneSideOnly() {
        Set<String> applicationSide = Set.of("hook", "record");
        Set<String> aggregatorSide = Set.of("aggregate");
        assertThat(fieldsOf(type -> true).filter(field -> {
                    Set<String> writers = field.getAccessesToSelf().stream()
                            .filter(access -> access.getAccessType() == JavaFieldAccess.AccessType.SET)
                            .map(access -> partOf(access.getOriginOwner().getPackageName()))
                            .collect(Collectors.toSet());
                    return !Collections.disjoint(writers, applicationSide)
                            && !Collections.disjoint(writers, aggregatorSide);
                }))
                .isEmpty();
    }

    @Test
    void noLinkInTheCoreIsUntyped() {
        assertThat(fieldsOf(JavaClass.Predicates.resideInAnyPackage(in("record.probe", "event", "stack", "aggregate")))
                        .filter(field ->
                                !field.getOwner().getSimpleName().equals("TaskVisit")) // the application's own task
                        .filter(field -> field.getType().getName().equals(Object.class.getName())))
                .isEmpty();
    }

    @Test
    void applicationThreadsBuildNoFramesAndTakeNoOtherThreadsStack() {
        noClasses()
                .that()
                .resideInAnyPackage(in("hook", "record.advice", "record.probe", "event", "sql", "url"))
                .should()
                .callMethodWhere(describe(
                        "reads a stack",
                        call -> call.getName().matches("get(All)?StackTraces?")
                                || call.getTargetOwner().isAssignableTo(StackWalker.class)
                                || (call.getTargetOwner().isAssignableTo(CallStack.class)
                                        && call.getName().equals("path"))))
                .check(CLASSES);
    }

    @Test
    void eachPackageSaysItsJob() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .distinct()
                        .map(name -> name.replace('.', '/') + "/package-info.java")
                        .filter(file -> Stream.of("src/main/java", "../agent-bootstrap/src/main/java")
                                .noneMatch(sources -> Files.exists(Path.of(sources, file)))))
                .isEmpty();
    }

    private static Stream<JavaField> fieldsOf(Predicate<JavaClass> wanted) {
        return CLASSES.stream().filter(wanted).flatMap(type -> type.getFields().stream());
    }

    @Test
    void snapshotsAreImmutable() {
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAPackage(ROOT + "stats")
                .should()
                .beFinal()
                .check(CLASSES);
    }

    @Test
    void pipelineOpensNoFilesOrSockets() {
        noClasses()
                .that()
                .resideInAnyPackage(in("sql", "url", "stats.analysis", "aggregate"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\.Files|java\\.io\\.File.*|java\\.net\\..*Socket")
                .check(CLASSES);
    }

    @Test
    void onlyWhatCrossesClassLoadersHasStaticState() {
        fields().that()
                .areStatic()
                .and()
                .areNotDeclaredIn("io.jdbcstat.hook.Handover")
                .and()
                .areNotDeclaredIn("io.jdbcstat.record.instrument.task.Bridge")
                .should()
                .beFinal()
                .check(CLASSES);
    }

    @Test
    void onlyTheEdgesMakeThreadsOrOwnTheProcess() {
        noClasses()
                .that()
                .resideOutsideOfPackages(in("common.thread", "cli"))
                .should()
                .callConstructorWhere(
                        describe("makes a thread", call -> call.getTargetOwner().isAssignableTo(Thread.class)))
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackages(in("cli"))
                .and()
                .doNotHaveSimpleName("CommandLauncher")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }

    @Test
    void nothingLogsThroughTheJdkOrNeedsUnsafe() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .haveNameNotMatching("java\\.lang\\.System\\$Logger.*|org\\.agrona\\..*(Buffer|Queue).*")
                .check(CLASSES);
    }
}
