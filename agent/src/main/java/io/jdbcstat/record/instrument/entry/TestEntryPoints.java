package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_DYNAMIC_TEST;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_FIXTURE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.BEGIN_KOTEST_CASE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.NEXT_TURN;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.REPORT_TEST;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.SUSPEND_TEST;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.ANNOTATED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.begin;
import static io.jdbcstat.record.instrument.entry.Expression.CLASS;
import static io.jdbcstat.record.instrument.entry.Expression.METHOD;
import static io.jdbcstat.record.instrument.entry.Expression.OBJECT;
import static io.jdbcstat.record.instrument.entry.Expression.STRING;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.List;

/** Tests, and the set-up that belongs to none of them. */
final class TestEntryPoints {
    private final List<EntryPoint> rows;

    private TestEntryPoints(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        TestEntryPoints table = new TestEntryPoints(rows);
        table.jupiter();
        table.junit4AndTestNg();
        table.otherEngines();
        table.fixtures();
        table.sharedSetUp();
    }

    /**
     * JUnit 5 and 6. A factory's run encloses its dynamic tests, each of which is a request, so its own parts are taken
     * one by one.
     */
    private void jupiter() {
        String descriptors = "org/junit/jupiter/engine/descriptor/";
        String context = "(Lorg/junit/jupiter/engine/execution/JupiterEngineExecutionContext;";
        Expression test = self().as(descriptors + "TestMethodTestDescriptor");
        Expression type = test.get("getTestClass", CLASS);
        Expression method = test.get("getTestMethod", METHOD).get("getName", STRING);
        rows.add(begin("test", DECLARED, test.type(), "execute" + context)
                .named(type, method)
                .with(Fact.SKIP, self().is(descriptors + "TestFactoryTestDescriptor")));
        for (String part : List.of(
                "BeforeEachCallbacks",
                "BeforeEachMethods",
                "BeforeTestExecutionCallbacks",
                "AfterTestExecutionCallbacks",
                "AfterEachMethods",
                "AfterEachCallbacks")) {
            rows.add(EntryPoint.of(BEGIN_FIXTURE, DECLARED, test.type(), "invoke" + part + context)
                    .named(type, method));
        }
        rows.add(begin("test", ANNOTATED, "org/junit/jupiter/api/TestFactory", "")
                .continued());
        rows.add(EntryPoint.of(
                BEGIN_DYNAMIC_TEST, DECLARED, descriptors + "DynamicTestTestDescriptor", "execute" + context));
    }

    private void junit4AndTestNg() {
        String runners = "org/junit/runners/";
        Expression runner = self().as(runners + "ParentRunner");
        Expression method = argument(0).as(runners + "model/FrameworkMethod");
        rows.add(begin("test", IMPLEMENTED, runner.type(), "runChild(L" + method.type() + ";")
                .named(
                        runner.get("getTestClass", runners + "model/TestClass").get("getJavaClass", CLASS),
                        method.get("getMethod", METHOD)));

        String invokers = "org/testng/internal/invokers/";
        Expression arguments = argument(0).as(invokers + "TestMethodArguments");
        rows.add(begin("test", DECLARED, invokers + "TestInvoker", "invokeMethod(L" + arguments.type() + ";")
                .named(
                        arguments.get("getInstance", OBJECT).get("getClass", CLASS),
                        arguments
                                .getInterface("getTestMethod", "org/testng/ITestNGMethod")
                                .get("getMethodName", STRING)));
    }

    private void otherEngines() {
        String testCase = "junit/framework/TestCase";
        rows.add(begin("test", DECLARED, "junit/framework/TestResult", "run(L" + testCase + ";)")
                .named(
                        argument(0).get("getClass", CLASS),
                        argument(0).as(testCase).get("getName", STRING)));

        String listener = "org/junit/platform/launcher/core/ExecutionListenerAdapter";
        rows.add(EntryPoint.of(REPORT_TEST, DECLARED, listener, "executionStarted"));
        rows.add(EntryPoint.of(REPORT_TEST, DECLARED, listener, "executionFinished")
                .continued());

        // A nested test's hooks run inside its container, and are no work of that.
        String kotest = "io/kotest/engine/test/";
        suspend(kotest + "TestCaseExecutor", "execute");
        rows.add(EntryPoint.of(BEGIN_KOTEST_CASE, DECLARED, kotest + "TestInvocationInterceptor", "intercept"));

        // For callers that are not known to be a test's classes.
        rows.add(EntryPoint.of(NEXT_TURN, DECLARED, "org/springframework/test/web/servlet/MockMvc", "perform"));
    }

    /** Jupiter's are among its own rows. */
    private void fixtures() {
        annotatedFixtures("org/junit/", "Before", "After");
        annotatedFixtures("org/testng/annotations/", "BeforeMethod", "AfterMethod");
        annotatedFixtures("io/cucumber/java/", "Before", "After", "BeforeStep", "AfterStep");
        for (String part : List.of("Try", "Property", "Example")) {
            annotatedFixtures("net/jqwik/api/lifecycle/", "Before" + part, "After" + part);
        }
        String testCase = "junit/framework/TestCase";
        for (String method : List.of("setUp()V", "tearDown()V")) {
            rows.add(EntryPoint.of(BEGIN_FIXTURE, IMPLEMENTED, testCase, method)
                    .with(Fact.SKIP, self().is(testCase).not()));
        }
        declaredFixtures("org/spockframework/runtime/PlatformSpecRunner", "runSetup", "runCleanup");
        declaredFixtures(
                "org/springframework/test/context/TestContextManager",
                "prepareTestInstance",
                "beforeTestMethod",
                "afterTestMethod");
    }

    private void annotatedFixtures(String folder, String... annotations) {
        for (String annotation : annotations) {
            rows.add(EntryPoint.of(BEGIN_FIXTURE, ANNOTATED, folder + annotation, ""));
        }
    }

    private void declaredFixtures(String type, String... methods) {
        for (String method : methods) {
            rows.add(EntryPoint.of(BEGIN_FIXTURE, DECLARED, type, method));
        }
    }

    /** What would otherwise count against whichever test runs first, or last. */
    private void sharedSetUp() {
        // The first instance runs the class's static initialiser.
        suspend("org/junit/runners/BlockJUnit4ClassRunner", "createTest");
        suspend(
                "org/testng/internal/invokers/ConfigInvoker",
                "invokeBeforeGroupsConfigurations",
                "invokeAfterGroupsConfigurations");
        suspend("org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate", "loadContext");
        suspend("org/springframework/context/support/AbstractApplicationContext", "refresh()", "close()");
        suspend("org/springframework/boot/SpringApplication", "run([Ljava/lang/String;)");
        suspend("org/hibernate/tool/schema/spi/SchemaManagementToolCoordinator", "process");
        suspend("org/flywaydb/core/Flyway", "migrate()", "clean()");
        suspend("liquibase/database/DatabaseFactory", "findCorrectDatabaseImplementation");
        suspend("liquibase/Liquibase", "update", "dropAll");
        suspend("liquibase/command/CommandScope", "execute()");
    }

    private void suspend(String type, String... signatures) {
        for (String signature : signatures) {
            rows.add(EntryPoint.of(SUSPEND_TEST, DECLARED, type, signature));
        }
    }
}
