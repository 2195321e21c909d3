package io.jdbcstat.it.views;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsIT {
    @TempDir
    Path folder;

    @OnEachJdk
    void eachMistakeIsOneLineAndTheApplicationRuns(Jdk jdk) {
        Outcome outcome = SqlConsole.fork(3)
                .agent("sample_rate=seven", "sample_rate=1.5", "sample_rate=0,25", "smaple_rate=1", "config=missing")
                .flags("-Djdbcstat.sample_rate=NaN", "-Djdbcstat.slow_log=no/such/folder")
                .env("JDBCSTAT_MAX", "many")
                .on(jdk)
                .run()
                .successfully();
        assertThat(outcome.stderr().lines())
                .allMatch(line -> line.startsWith("[jdbcstat] "))
                .satisfiesExactly(
                        line -> assertThat(line).contains("sample_rate=seven: must be auto or a number from 0 to 1"),
                        line -> assertThat(line).contains("sample_rate=1.5: must be"),
                        line -> assertThat(line).contains("sample_rate=0,25: must be"),
                        line -> assertThat(line).contains("unknown setting smaple_rate=1", "sample_rate"),
                        line -> assertThat(line).contains("sample_rate=NaN: must be", "system property"),
                        line -> assertThat(line).contains("max=many: must be", "environment variable"),
                        line -> assertThat(line).contains("config=missing", "no such file"),
                        line -> assertThat(line).contains("slow_log=", "cannot write"));
        assertThat(outcome.snapshot().info().text("sample_rate")).isEqualTo("auto");
        assertThat(outcome.snapshot().row(SqlConsole.QUERY).calls()).isEqualTo(3);
    }

    @Test
    void argumentBeatsPropertyBeatsEnvironmentBeatsFile() throws IOException {
        Path config = Files.writeString(
                folder.resolve("a.properties"),
                "\ufefflabel=file\r\nsample_rate=0\r\ntrack=none\r\nDump-On-Exit = exit.json\r\n");
        Dump dump = SqlConsole.fork(3)
                .agentExactly(" Label = argument ")
                .flags("-Djdbcstat.label=property", "-Djdbcstat.sample-rate=1")
                .env("JDBCSTAT_SAMPLE_RATE", "0.5")
                .env("JDBCSTAT_TRACK", "ALL")
                .env("JDBCSTAT_CONFIG", config.toString())
                .run()
                .quietly()
                .snapshot();
        assertThat(dump.info().text("label")).isEqualTo("argument");
        assertThat(dump.info().text("sample_rate")).isEqualTo("1");
        assertThat(dump.info().text("track")).isEqualTo("all");
    }

    @Test
    void ignoreKeepsItsCommaAndMatchesInAnyCase() {
        Dump dump = SqlConsole.fork(3)
                .agent("ignore=FROM {1,2}DUAL$", "label=kept")
                .run()
                .quietly()
                .snapshot();
        assertThat(dump.rows()).isEmpty();
        assertThat(dump.info().text("label")).isEqualTo("kept");
    }

    @Test
    void unusedFeaturesLoadNoLibrary() {
        String loaded = SqlConsole.fork(3)
                .agentExactly("")
                .flags("-verbose:class")
                .run()
                .quietly()
                .stdout();
        assertThat(loaded.lines()
                        .filter(line ->
                                line.matches(".*(settings\\.Settings |re2j|jackson|fastcsv|publish\\.(?!jmx)).*")))
                .filteredOn(line -> !line.contains("io.jdbcstat.publish.Exporters "))
                .singleElement()
                .asString()
                .contains("io.jdbcstat.common.settings.Settings ");
    }
}
