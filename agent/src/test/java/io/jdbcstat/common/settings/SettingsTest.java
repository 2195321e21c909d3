package io.jdbcstat.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.jdbcstat.common.log.CapturedLog;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private final CapturedLog captured = new CapturedLog();
    private final Properties system = new Properties();

    @TempDir
    Path folder;

    private Settings load(String arguments) {
        return load(arguments, Map.of());
    }

    private Settings load(String arguments, Map<String, String> environment) {
        return new SettingsLoader(captured.log()).load(arguments, system, environment);
    }

    private Settings loadFile(String content) throws IOException {
        return load("config=" + Files.writeString(folder.resolve("a.properties"), content));
    }

    @Test
    void defaultsAreThePublishedOnes() {
        Settings settings = load("");
        assertThat(settings.sampleRate()).isEqualTo(SampleRate.AUTO);
        assertThat(settings.track()).isEqualTo(Track.TOP);
        assertThat(settings.trackUtility()).isTrue();
        assertThat(settings.trackPlanning()).isFalse();
        assertThat(settings.max()).isEqualTo(5000);
        assertThat(settings.slowMs()).isEqualTo(1000);
        assertThat(settings.saveInterval()).isEqualTo(Duration.ofMinutes(1));
        assertThat(settings.ignore()).isNull();
        assertThat(settings.skipFrames()).isEmpty();
        assertThat(captured.lines()).isEmpty();
    }

    @Test
    void spellingMakesNoDifference() {
        Settings settings = Settings.of(" Sample-Rate = .25 ,, TRACK=All,track-planning=TRUE,dump_on_exit=STDERR,"
                + "label=\"My App\",snapshot_interval=1.5M,save=off,");
        assertThat(settings.sampleRate()).hasToString("0.25");
        assertThat(settings.track()).isEqualTo(Track.ALL);
        assertThat(settings.trackPlanning()).isTrue();
        assertThat(settings.dumpOnExit()).isEqualTo("stderr");
        assertThat(settings.label()).isEqualTo("My App");
        assertThat(settings.snapshotInterval()).isEqualTo(Duration.ofSeconds(90));
        assertThat(settings.save()).isNull();
    }

    @Test
    void argumentBeatsPropertyBeatsEnvironmentBeatsFile() throws IOException {
        Path file = Files.writeString(folder.resolve("c"), "max=4\nslow_ms=4\nlabel=file\njdbcstat.metrics_top=4");
        system.putAll(Map.of("jdbcstat.max", "2", "jdbcstat.slow-ms", "2", "other.label", "x"));
        Settings settings = load(
                "max=9,max=1",
                Map.of(
                        "JDBCSTAT_MAX",
                        "3",
                        "JDBCSTAT_SLOW_MS",
                        "3",
                        "JDBCSTAT_LABEL",
                        "env",
                        "JDBCSTAT_CONFIG",
                        "" + file));
        assertThat(settings.max()).isEqualTo(1);
        assertThat(settings.slowMs()).isEqualTo(2);
        assertThat(settings.label()).isEqualTo("env");
        assertThat(settings.metricsTop()).isEqualTo(4);
        assertThat(captured.lines()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sample_rate=seven",
                "sample_rate=1.5",
                "sample_rate=NaN",
                "sample_rate=0,25",
                "sample_rate=-0.1",
                "sample_rate=",
                "sample_rate=1d",
                "sample_rate=1e999999999",
                "max=0",
                "max=5,000",
                "max=1.5",
                "max=99999999999",
                "track=some",
                "track_utility=maybe",
                "slow_ms=-1",
                "slow_ms=1s",
                "save=on",
                "dump_on_exit=x.pdf",
                "http=0",
                "http=70000",
                "http=localhost",
                "http=::1:80",
                "ignore=(",
                "ignore=((a{999}){999}){999}",
                "snapshot_interval=5ms",
                "snapshot_interval=25h",
                "wrappers=a/b"
            })
    void badValueIsOneLineAndTheDefaultApplies(String setting) {
        Settings settings = load(setting + ",label=kept");
        Option option = Option.named(Argument.split(setting).get(0).name());
        assertThat(settings.value(option)).isEqualTo(Settings.DEFAULTS.value(option));
        assertThat(settings.label()).isEqualTo("kept");
        assertThat(captured.lines())
                .singleElement()
                .asString()
                .startsWith("[jdbcstat] bad setting " + setting + ": must be ")
                .endsWith("; using " + option.defaultText() + " (agent argument)");
    }

    @Test
    void badValueDoesNotLetAWeakerSourceThrough() {
        assertThat(load("max=x", Map.of("JDBCSTAT_MAX", "7")).max()).isEqualTo(5000);
    }

    @Test
    void unknownNamesAreReportedWithoutCredentials() {
        Settings settings = load("max=7,verbose,label=a,smaple_rate=1", Map.of("JDBCSTAT_PASSWORD", "hunter2"));
        assertThat(settings.max()).isEqualTo(7);
        assertThat(settings.label()).isEqualTo("a");
        assertThat(captured.lines()).hasSize(3).allMatch(line -> line.contains("must be one of sample_rate, track"));
        assertThat(String.join("\n", captured.lines()))
                .contains("setting verbose=", "smaple_rate=1", "JDBCSTAT_PASSWORD=***")
                .doesNotContain("hunter2");
    }

    @Test
    void listsAndPatternsKeepTheirCommas() {
        Settings settings = Settings.of("skip_frames=com.a, b ,org.c.*,ignore=^x{1,2}, y\\, z=,max=3,save=a,b.json");
        assertThat(settings.skipFrames()).containsExactly("com.a", "b", "org.c.");
        assertThat(settings.ignore().matcher("XX, Y, z= ?").find()).isTrue();
        assertThat(settings.ignore().matcher("xx, y").find()).isFalse();
        assertThat(settings.max()).isEqualTo(3);
        assertThat(settings.save()).isEqualTo(Path.of("a,b.json"));
    }

    @Test
    void entryPointsAndSkipFramesAreLive() {
        Settings settings =
                Settings.of("entry_points=com.acme.Billing#run, Jobs$Nightly#load,com.acme.Billing#run,max=3");
        assertThat(settings.entryPoints()).containsExactly("com.acme.Billing#run", "Jobs$Nightly#load");
        assertThat(settings.max()).isEqualTo(3);
        assertThat(settings.with("skip_frames", "com.acme.dao").skipFrames()).containsExactly("com.acme.dao");
        assertThat(settings.with("entry_points", "a.*Job#*").entryPoints()).containsExactly("a.*Job#*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.B.run", "a.B#run()", "a.B::run", "a.B#", "#run", "a..B#run", "a.*", "a.B#<init>"})
    void badEntryPointIsNamed(String method) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of("entry_points=a.B#good," + method))
                .withMessageContainingAll("CLASS#METHOD", "(" + method + " is not one)");
    }

    @Test
    void everyFileSettingTakesTheProcessId() {
        long pid = ProcessHandle.current().pid();
        Settings settings = Settings.of(
                "save=s-%p,slow_log=%p-%p,snapshot_dir=%p/100%%p,dump_on_exit=%p.json,config=5%%-%p,label=%p");
        assertThat(settings.save()).isEqualTo(Path.of("s-" + pid));
        assertThat(settings.slowLog()).isEqualTo(Path.of(pid + "-" + pid));
        assertThat(settings.snapshotDir()).isEqualTo(Path.of(pid + "/100%p"));
        assertThat(settings.dumpOnExit()).isEqualTo(pid + ".json");
        assertThat(settings.config()).isEqualTo(Path.of("5%%-" + pid));
        assertThat(settings.label()).isEqualTo("%p");
        assertThat(ProcessId.expand(ProcessId.escape("%p%%p%"), "1")).isEqualTo("%p%%p%");
    }

    @Test
    void patternLosesItsQuotesUnlessTheyAreTheSqls() {
        Map.of(
                        "\"^select\"", "^select",
                        "'^select \\?$'", "^select \\?$",
                        "'\"users\"'", "\"users\"",
                        "\"^delete from \"users\"\"", "^delete from \"users\"",
                        "\"public\".\"users\"", "\"public\".\"users\"")
                .forEach((typed, pattern) -> assertThat(
                                Settings.of("ignore=" + typed).ignore().pattern())
                        .isEqualTo(pattern));
    }

    @Test
    void noBreakSpacesAroundAValueMakeNoDifference() throws IOException {
        Settings settings = loadFile("max =\u00a07\u00a0\nlabel = a\u00a0b");
        assertThat(settings.max()).isEqualTo(7);
        assertThat(settings.label()).isEqualTo("a\u00a0b");
    }

    @Test
    void listenerIsOnLoopbackUnlessAHostIsGiven() {
        assertThat(Settings.of("http=9400").http()).isEqualTo(InetSocketAddress.createUnresolved("127.0.0.1", 9400));
        assertThat(Settings.of("http=:9400").http())
                .isEqualTo(Settings.of("http=9400").http());
        assertThat(Settings.of("http=[::1]:80").http()).isEqualTo(InetSocketAddress.createUnresolved("::1", 80));
    }

    @Test
    void fileAsWindowsSavesIt() throws IOException {
        Settings settings = loadFile("\ufeff" + """
                MAX = 7\s

                # c:\\Users
                save=C:\\users\\temp\\new.json
                snapshot_dir=\\\\server\\share\\
                ignore=^select\\s+\\?$
                label: Zürich
                """.replace("\n", "\r\n"));
        assertThat(settings.max()).isEqualTo(7);
        assertThat(settings.save()).isEqualTo(Path.of("C:\\users\\temp\\new.json"));
        assertThat(settings.snapshotDir()).isEqualTo(Path.of("\\\\server\\share\\"));
        assertThat(settings.ignore().pattern()).isEqualTo("^select\\s+\\?$");
        assertThat(settings.label()).isEqualTo("Zürich");
        assertThat(captured.lines()).isEmpty();
    }

    @Test
    void fileAsJavaStoresIt() throws IOException {
        Properties stored = new Properties();
        stored.putAll(Map.of("save", "C:\\temp\\a.json", "label", "Zürich #1", "ignore", "a\\s=b"));
        Path file = folder.resolve("stored");
        try (OutputStream out = Files.newOutputStream(file)) {
            stored.store(out, null);
        }
        Settings settings = load("config=" + file);
        assertThat(settings.save()).isEqualTo(Path.of("C:\\temp\\a.json"));
        assertThat(settings.label()).isEqualTo("Zürich #1");
        assertThat(settings.ignore().pattern()).isEqualTo("a\\s=b");
    }

    @Test
    void unreadableFileIsOneLine() throws IOException {
        load("config=" + folder.resolve("missing"));
        load("config=" + Files.writeString(folder.resolve("wide"), "max=1\nlabel=a", StandardCharsets.UTF_16));
        assertThat(captured.lines()).hasSize(2);
        assertThat(captured.lines().get(0)).contains("config=" + folder.resolve("missing"), "no such file");
        assertThat(captured.lines().get(1)).contains("not UTF-8");
    }

    @Test
    void fileInAnotherEncodingIsRefusedAndNotGarbled() throws IOException {
        Path file = Files.writeString(folder.resolve("latin"), "save=Zürich.json", StandardCharsets.ISO_8859_1);
        assertThat(load("config=" + file).save()).isNull();
        assertThat(captured.lines()).singleElement().asString().contains("not UTF-8");
    }

    @Test
    void wrongFileDoesNotFillTheScreen() throws IOException {
        StringBuilder content = new StringBuilder();
        for (int i = 0; i < 100; i++) {
            content.append("other").append(i).append("=x\n");
        }
        loadFile(content.toString());
        assertThat(captured.lines()).hasSize(21).last().asString().contains("80 more settings");
    }

    @Test
    void dumpCannotOverwriteTheSavedStatistics() {
        assertThat(load("save=a.json,dump_on_exit=./a.json").dumpOnExit()).isNull();
        assertThat(captured.lines()).singleElement().asString().contains("must be another file than save");
    }

    @Test
    void changeAtRunTimeLeavesTheOriginalAndRefusesTheRest() {
        Settings before = Settings.of("label=a");
        assertThat(before.with("Slow-Ms", "5").slowMs()).isEqualTo(5);
        assertThat(before.with("label", "").label()).isNull();
        assertThat(before.slowMs()).isEqualTo(1000);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> before.with("sample_rate", "2"))
                .withMessage("bad setting sample_rate=2: must be auto or a number from 0 to 1, such as 0.25");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> before.with("save", "x"))
                .withMessageStartingWith("save is fixed at start");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> before.with("nope", "1"))
                .withMessageStartingWith("unknown setting nope=1");
    }
}
