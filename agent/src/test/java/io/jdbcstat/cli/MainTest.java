package io.jdbcstat.cli;

import static io.jdbcstat.cli.Commands.execute;
import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.Commands.Result;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Snapshots;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that work on files. In a command, {@code @} stands for the folder that holds them. */
class MainTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeSnapshots() throws IOException {
        String shop = SampleSnapshots.toJson(SampleSnapshots.shop());
        Files.writeString(folder.resolve("shop.json"), shop);
        Files.writeString(folder.resolve("resaved.json"), "\ufeff" + shop.replace("},", "},\r\n"));
        Files.writeString(folder.resolve("cut.json"), shop.substring(0, 3000));
        Files.writeString(folder.resolve("newer.json"), shop.replace("\"format\":1", "\"format\":2"));
        Files.writeString(folder.resolve("foreign.json"), "{\"name\": \"shop\"}");
        Files.writeString(folder.resolve("deep.json"), "{\"x\":" + "[".repeat(5000));
        write("hostile", SampleSnapshots.hostile());
        write("large", SampleSnapshots.large(101));
        write("empty", Snapshots.jvm("e", 60));
        write("ids99", SampleSnapshots.of(Snapshots.info("z", START, 60, 0, 99)));
        write(
                "old",
                Snapshots.jvm(
                        "a", 60, row("q").calls(1000, 2).build(), row("gone").build()));
        write(
                "slow",
                Snapshots.jvm(
                        "b",
                        120,
                        row("q").calls(2000, 3).build(),
                        row("added").errors("23505", 25).build()));
        write(
                "later",
                Snapshots.jvm(
                        "a", 66, row("q").calls(1100, 3).build(), row("gone").build()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "frobnicate | unknown command frobnicate",
                "dump | SOURCE",
                "dump @missing.json | no such file",
                "dump @ | is a folder",
                "dump @cut.json | cut off",
                "dump @newer.json | newer",
                "dump @foreign.json | not a jdbcstat snapshot",
                "dump @deep.json | nesting",
                "dump http://[bad | is no address",
                "dump @shop.json --format xml | xml",
                "dump @shop.json --sort size | cannot sort by size",
                "dump @shop.json --limit 0 | --limit 0",
                "dump @shop.json --last soon | soon",
                "dump @old.json --last 5m | no recent minutes",
                "dump @shop.json --endpoint /cart | has no endpoint /cart",
                "dump @shop.json --skip-frames a/b(c | skip_frames",
                "endpoints @shop.json --sort size | size",
                "endpoints @shop.json --detail --format csv | layout of text",
                "top @shop.json @resaved.json | would count twice",
                "dump 0 | no process 0",
                "dump 99999999999999999999 | no process",
                "activity @shop.json --stacks | stacks are taken on request",
                "diff @old.json | nothing to compare",
                "diff @shop.json --last 20m | no minute before",
                "diff @old.json @ids99.json | and 99 give",
                "diff @old.json @slow.json --fail-on mean=20 | mean=20%",
                "diff @old.json @empty.json --fail-on new | could never fail",
                "merge @old.json @ids99.json -o @out.json | ids99.json: normaliser versions",
                "merge @old.json -o @nowhere/out.json | cannot write",
                "report @shop.json -o @shop.json | ends in .html",
                "reset @shop.json | read-only",
                "set 0 sample_rate=0,25 | sample_rate=0,25",
                "set 0 max=5 | fixed at start",
                "set 0 label | no value",
                "attach 0 sample_rate=seven | sample_rate=seven",
                "attach 0 config=@missing.properties | readable properties file",
                "attach shop | no process id",
                "normalize --dialect cobol x | not a dialect",
                "normalize --dialekt mysql x | unknown option --dialekt"
            })
    void anErrorIsOneLineWithCauseAndCure(String command, String cause) {
        Result result = run(command);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains(cause).doesNotContain("internal error", "Exception");
        assertThat(folder.resolve("out.json")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dump @hostile.json",
                "dump @hostile.json --detail",
                "dump @hostile.json --last 5m",
                "dump @hostile.json --last 5m --format json",
                "dump @hostile.json --last 5m --format csv",
                "activity @hostile.json",
                "activity @hostile.json --format json",
                "activity @hostile.json --format csv",
                "dump @hostile.json --all",
                "endpoints @hostile.json",
                "endpoints @hostile.json --detail",
                "endpoints @hostile.json --format json",
                "endpoints @hostile.json --format csv",
                "top @hostile.json",
                "diff @shop.json @hostile.json --fail-on new,finding",
                "diff @shop.json @hostile.json --format json",
                "diff @shop.json @hostile.json --format csv",
                "dump @=cmd\u001b[2J"
            })
    void hostileTextStaysText(String command) {
        Result result = run(command);
        String all = (result.out() + result.err()).replace("\r\n", "\n");

        assertThat(all).contains("=cmd").doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\n]]");
        if (command.endsWith("csv")) {
            assertThat(all).doesNotContainPattern("(?m)(^|,)\"?=");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump", "top", "activity", "reset", "attach"})
    void anEmptyArgumentIsNamedAsSuch(String command) {
        Result result = execute(command, "");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("an argument is empty");
    }

    @Test
    void aSnapshotResavedWithBomAndCrlfReadsTheSame() {
        assertThat(ok("dump @resaved.json")).isEqualTo(ok("dump @shop.json"));
    }

    @Test
    void dumpSortsFiltersAndLimitsIntoASnapshotThatReadsBack() throws IOException {
        Files.writeString(
                folder.resolve("part.json"),
                ok("dump @shop.json --format JSON --filter SELECT --sort calls --limit 1"));
        Snapshot part = SnapshotJson.read(folder.resolve("part.json"));

        assertThat(part.statements())
                .extracting(StatementStats::query)
                .containsExactly("select price from product where id = ?");
        assertThat(part.windows().get(0).statements()).hasSize(1);
        assertThat(part.findings()).isEmpty();
        assertThat(ok("dump @shop.json --format csv --sort mean_exec_time --filter Checkout.java")
                        .lines())
                .hasSize(3)
                .element(1)
                .asString()
                .contains("update stock");
    }

    @Test
    void theLastMinutesSayUnknownRatherThanInvent() {
        assertThat(ok("dump @large.json --last 5m --filter table_100 --format json"))
                .contains("\"observed_ms\":300000", "\"calls\":4955,", "\"p99_exec_time\":null");
        assertThat(ok("dump @large.json --last 5m --filter table_100")).contains("- unknown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump @shop.json --last 5m", "top @shop.json", "diff @shop.json --last 5m"})
    void onlyTheRowThatIsNotExactIsMarked(String command) {
        assertThat(ok(command).lines().filter(line -> line.matches(".*~4us.*|.*~(300us|16000).*")))
                .filteredOn(line -> line.contains("select"))
                .singleElement()
                .asString()
                .contains("select price");
    }

    @ParameterizedTest
    @CsvSource({
        "mean=40%, 1",
        "mean=60%, 0",
        "40%, 1",
        "TOTAL:60%, 0",
        "p99>40%, 1",
        "calls=1%, 0",
        "rows=1%, 0",
        "errors, 0",
        "new, 1",
        "finding, 0",
        "'errors,new', 1"
    })
    void failOnIsAGate(String rule, int status) {
        Result result = run("diff @old.json @slow.json --fail-on " + rule);

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err().contains("failed: ")).isEqualTo(status == 1);
    }

    @Test
    void diffGivesSignedRatesToPrograms() {
        assertThat(ok("diff @old.json @slow.json --format json --filter gone"))
                .contains("\"status\":\"gone\"", "\"added_time_per_second\":-3.33", "\"mean_exec_time_after\":null");
    }

    @Test
    void aNewOrGoneStatementHasTheFiguresOfItsOneSide() {
        assertThat(ok("diff @old.json @slow.json")).containsPattern("new .* 2ms +[0-9.]+ms +3 +25% ");
        assertThat(ok("diff @old.json @slow.json --format json --filter added"))
                .contains(
                        "\"mean_exec_time_before\":null",
                        "\"rows_per_call_after\":3,",
                        "\"errors_per_call_after\":0.25,")
                .doesNotContain("_after\":null");
        assertThat(ok("diff @old.json @slow.json --format json --filter gone")).doesNotContain("_before\":null");
    }

    @Test
    void aLaterSnapshotOfTheSameJvmCountsOnlyForWhatItAdds() {
        assertThat(ok("diff @old.json @later.json")).contains("6s from", "13ms +550%");
    }

    @Test
    void mergeCountsAJvmOnceHoweverOftenItIsGiven() throws IOException {
        assertThat(ok("merge @old.json @later.json @later.json @slow.json -o @both.json"))
                .contains("Merged 2 snapshots", "Left out 2 snapshots");
        assertThat(SnapshotJson.read(folder.resolve("both.json"))
                        .statements()
                        .get(0)
                        .calls())
                .isEqualTo(3100);
        ok("merge @old.json @slow.json -o @early.json");
        assertThat(run("merge @early.json @later.json -o @twice.json").err()).contains("would count twice");
        assertThat(folder.resolve("twice.json")).doesNotExist();

        ok("merge --latest @later.json @slow.json @old.json -o @once.json");
        Snapshot merged = SnapshotJson.read(folder.resolve("once.json"));

        assertThat(merged.statements().get(0).calls()).isEqualTo(3100);
        assertThat(merged.sources()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"sample_rate, 1, 0", "track, top, none"})
    void anAgentThatIsOffDoesNotClaimThatNoConnectionIsOpen(String setting, String on, String off) throws IOException {
        String name = "\"" + setting + "\":\"";
        Files.writeString(
                folder.resolve("off.json"),
                Files.readString(folder.resolve("empty.json")).replace(name + on, name + off));

        assertThat(ok("activity @empty.json")).contains("no open connection");
        assertThat(ok("activity @off.json")).contains("while " + setting + " is " + off);
        assertThat(ok("top @off.json")).doesNotContain("no open connection");
    }

    @Test
    void reportWritesAPage() {
        ok("report @shop.json -o @shop.html");

        assertThat(folder.resolve("shop.html"))
                .content(UTF_8)
                .containsIgnoringCase("<html")
                .contains("update stock");
    }

    @Test
    void normalizeFollowsTheDialectAndTakesALeadingComment() {
        assertThat(execute("normalize", "--dialect", "MariaDB", "-- why\nSELECT \"a\", @b")
                        .out())
                .matches("[0-9a-f]{16}  select \\?, @b\\R");
        assertThat(execute("normalize", "--dialect", "postgresql", "SELECT \"A\"")
                        .out())
                .contains("\"A\"");
    }

    @Test
    void attachMakesPathsAbsoluteAndLeavesTheRest() {
        assertThat(AttachCommand.agentArguments("save=%p-%%p.json", "42"))
                .isEqualTo("save=" + Path.of("42-%%p.json").toAbsolutePath());
        assertThat(AttachCommand.agentArguments("save=s.json,dump_on_exit=stderr,label=a.json", "42"))
                .isEqualTo("save=" + Path.of("s.json").toAbsolutePath() + ",dump_on_exit=stderr,label=a.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ps",
                "attach",
                "top",
                "activity",
                "dump",
                "endpoints",
                "set",
                "reset",
                "report",
                "diff",
                "merge",
                "normalize"
            })
    void helpEndsInExamples(String command) {
        assertThat(ok(command + " --help")).containsPattern("Examples:(\\R  jdbcstat " + command + ".*)+\\R\\z");
    }

    @Test
    void theHelpOfSetNamesEverySettingThatCanChange() {
        assertThat(ok("set --help")).contains(Option.names(true).split(", ", -1));
    }

    @ParameterizedTest
    @CsvSource({"No space left on device, 2", "Broken pipe, 0"})
    void outputThatIsLostIsAnErrorUnlessItsReaderLeft(String reason, int status) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(reason);
            }
        };

        assertThat(Main.run(new Commands(folder).words("dump @shop.json"), failing, new ByteArrayOutputStream()))
                .isEqualTo(status);
    }

    private static void write(String name, Snapshot snapshot) throws IOException {
        new Commands(folder).write(name, snapshot);
    }

    private static String ok(String command) {
        return new Commands(folder).ok(command);
    }

    private static Result run(String command) {
        return new Commands(folder).run(command);
    }
}
