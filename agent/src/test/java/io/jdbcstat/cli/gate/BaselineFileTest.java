package io.jdbcstat.cli.gate;

import static io.jdbcstat.cli.gate.Jvm.AUTHOR;
import static io.jdbcstat.cli.gate.Jvm.BOOK;
import static io.jdbcstat.cli.gate.Jvm.baseline;
import static io.jdbcstat.cli.gate.Jvm.jvm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.SampleSnapshots;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineFileTest {
    private static final Jvm SHELF = jvm().in("http", "GET /books/{id}")
            .sends(1, BOOK)
            .test("T#lists")
            .sends(1, BOOK)
            .sends(25, AUTHOR)
            .finding("n_plus_one")
            .test("T#idles");

    /** As version 1 of the format was first written, without its comments. Users keep such files. */
    private static final String STORED = """
            jdbcstat-baseline 1
            normaliser 2

            test T#idles

            test T#lists
                25  h2:6331ef00a94ebd17  select name from author where id = ?
                    finding n_plus_one
                 1  h2:e9cd44d7d2731521  select title from book where id = ?

            endpoint GET /books/{id}
                 1  h2:e9cd44d7d2731521  select title from book where id = ?

            statement h2:6331ef00a94ebd17 select name from author where id = ?
            statement h2:e9cd44d7d2731521 select title from book where id = ?
            """;

    @Test
    void writesTheDocumentedFormat() {
        assertThat(baseline(SHELF).replaceAll("(?m)^#.*\n", ""))
                .isEqualTo(STORED.replace("baseline 1", "baseline 2")
                        .replace("normaliser 2", "normaliser " + Normaliser.VERSION));
    }

    @Test
    void readsTheSameAsPeopleSaveIt() {
        List<String> variants = List.of(
                STORED,
                "\ufeff" + STORED.replace("\n", "\r\n"),
                STORED.replace("\n", "\r"),
                "\n# ours\n" + STORED.replace("\n", " \t\n\n  # a comment\n"),
                STORED.replaceAll("(?m)^ +", "").strip(),
                STORED.replace("  ", "\t"),
                STORED.replace("test ", "Test ").replace("finding n_plus_one", "FINDING N_PLUS_ONE"),
                STORED.replace("T#lists", "T#lists  # slow").replace("n_plus_one", "n_plus_one # known"));

        assertThat(variants)
                .allSatisfy(text ->
                        assertThat(Jvm.text(BaselineReader.read("b.txt", text))).isEqualTo(baseline(SHELF)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "test T#lists; <<<<<<< HEAD; line 6: a merge conflict",
                "test T#lists; =======; line 6: a merge conflict",
                "test T#lists; ||||||| base; line 6: a merge conflict",
                "jdbcstat-baseline 1; >>>>>>> main; line 1: a merge conflict",
                "jdbcstat-baseline 1; {\"format\":1}; line 1: a baseline has",
                "baseline 1; baseline 3; line 1: a newer jdbcstat",
                "normaliser 2; normaliser 99; line 2: a newer jdbcstat",
                "T#idles; T#lists; line 6: test T#lists stands twice",
                "test T#idles; run; line 6: a baseline counts either",
                "test T#idles; 1 h2:0000000000000001; line 4: a count stands before",
                "test T#idles; finding n_plus_one; line 4: a finding must follow",
                "n_plus_one; slow; line 8: \"slow\" is not",
                "25; -25; line 7: \"-25\" is not a count",
                "25; 99999999999999999999; line 7: \"99999999999999999999\" is not a count",
                "25  h2:; 25 x; line 7: \"x",
                "endpoint GET /books/{id}; ''; line 12: test T#lists has two counts",
                "statement h2; # h2; line 7: no line \"statement h2:"
            })
    void refusesWithTheLine(String from, String to, String message) {
        assertThatThrownBy(() -> BaselineReader.read("b.txt", STORED.replace(from, to)))
                .isInstanceOf(GateException.class)
                .hasMessageStartingWith("b.txt, " + message);
    }

    @Test
    void anEmptyFileIsNoBaseline() {
        assertThatThrownBy(() -> BaselineReader.read("b.txt", "")).hasMessageContaining("has no tests");
    }

    @Test
    void anyNameAndTextComeBack() {
        List<String> pieces = List.of(
                " ", "#", "\\", "\\u0041", "n", "\n", "\u2003", "\u00a0", "$1", "<<<<<<<", SampleSnapshots.HOSTILE);
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(i % 5, 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            Counts written = Jvm.run(jvm().test(text.toString()).sends(1, text.toString()))
                    .counts();

            Counts read = BaselineReader.read("b.txt", Jvm.text(written));

            assertThat(read.scopes()).isEqualTo(written.scopes());
            assertThat(read.statements()).isEqualTo(written.statements());
            assertThat(Jvm.text(written)).doesNotContain("\u001b", "\u202e", "\r", " \n");
        }
    }

    @Test
    void textsOfAnOlderNormaliserAreMigratedAndAddedUp() {
        String old = """
                jdbcstat-baseline 1
                normaliser 1
                test T#a
                  2 h2:000000000000000a
                  3 h2:000000000000000b
                statement h2:000000000000000a select a from t where b = ? or b = ?
                statement h2:000000000000000b select a from t where b = ? or b = ? or b = ?
                """;
        String today = "select a from t where b = ? or ...";

        assertThat(Jvm.check(old, "0", jvm().test("T#a").sends(5, today)).outcomes())
                .extracting(Outcome::status)
                .containsExactly(Outcome.Status.SAME);
        assertThat(Jvm.check(old, "0", jvm().test("T#a").sends(6, today)).passed())
                .isFalse();
    }
}
