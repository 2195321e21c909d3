package io.jdbcstat.cli.gate;

import static io.jdbcstat.cli.gate.Jvm.AUTHOR;
import static io.jdbcstat.cli.gate.Jvm.BOOK;
import static io.jdbcstat.cli.gate.Jvm.baseline;
import static io.jdbcstat.cli.gate.Jvm.check;
import static io.jdbcstat.cli.gate.Jvm.jvm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.SampleSnapshots;
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class VerdictTest {
    private static final String BASELINE = baseline(jvm().test("T#lists")
            .sends(8, BOOK)
            .test("T#loops")
            .sends(25, AUTHOR)
            .finding("n_plus_one")
            .test("T#idles")
            .in("http", "GET /")
            .sends(2, BOOK));

    @Test
    void aFailureNamesTheTestTheStatementBothCountsAndTheLine() {
        Jvm run = jvm().test("T#lists").sends(16, BOOK).finding("n_plus_one");
        run.test("T#loops").sends(1, AUTHOR).test("T#added").sends(3, BOOK);
        run.in("http", "GET /").sends(1, AUTHOR);

        assertThat(text(check(BASELINE, "0", run))).isEqualTo("""
                Did not run:
                  test T#idles

                Not in the baseline:
                  test T#added sends 3 statements

                Changed, and passed:
                  test T#loops sent 25 statements, and now sends 1
                    fewer, from 25 to 1: select name from author where id = ?
                    no longer n_plus_one, from 25 to 1: select name from author where id = ?

                Failed:
                  test T#lists sent 8 statements, and now sends 16
                    more, from 8 to 16: select title from book where id = ?
                      at com.acme.Shelf.find(Shelf.java:12)
                    new finding n_plus_one, from 8 to 16: select title from book where id = ?
                      at com.acme.Shelf.find(Shelf.java:12)
                  endpoint GET /, in one request
                    new statement, from 0 to 1: select name from author where id = ?
                      at com.acme.Shelf.find(Shelf.java:12)
                    gone, from 2 to 0: select title from book where id = ?

                Failed: more SQL than the baseline allows, in 1 test and 1 endpoint, out of 3 tests and 1 endpoint. \
                3 of 3 tests sent SQL; 3 executions were not compared: 3 in new tests and endpoints. \
                Of the baseline, 1 test did not run.
                If this is intended, accept it: run all the tests, write the baseline again, and commit it.
                  accept
                """);
    }

    @Test
    void whatFails() {
        assertThat(passes(jvm().test("T#lists").sends(9, BOOK))).isFalse();
        assertThat(passes(jvm().test("T#lists").sends(1, BOOK).sends(1, AUTHOR)))
                .isFalse();
        assertThat(passes(jvm().test("T#idles").sends(1, BOOK))).isFalse();
        assertThat(passes(jvm().in("http", "GET /").sends(3, BOOK))).isFalse();
        assertThat(passes(jvm().test("T#lists").sends(8, BOOK).finding("n_plus_one")))
                .isFalse();
        assertThat(passes(jvm().test("T#added").sends(30, BOOK).finding("n_plus_one")))
                .isFalse();
    }

    @Test
    void whatPasses() {
        assertThat(passes(jvm().test("T#lists").sends(7, BOOK))).isTrue();
        assertThat(passes(jvm().sends(99, AUTHOR)
                        .finding("n_plus_one")
                        .test("T#lists")
                        .sends(8, BOOK)))
                .isTrue();
        assertThat(passes(jvm().in("http", "GET /").sends(2, BOOK).sends(2, BOOK)))
                .isTrue();
        assertThat(passes(jvm().test("T#lists").sends(8, BOOK).finding("idle_in_transaction")))
                .isTrue();
        assertThat(passes(jvm().test("T#renamed").sends(25, AUTHOR).finding("n_plus_one")))
                .isTrue();
    }

    @Test
    void theSameTextInAnotherDialectSaysWhich() {
        assertThat(text(check(
                        BASELINE, "0", jvm().on("mariadb://h/d").test("T#lists").sends(8, BOOK))))
                .contains("new statement, from 0 to 8: " + BOOK + " [mariadb]", "gone, from 8 to 0: " + BOOK + " [h2]");
    }

    @ParameterizedTest
    @CsvSource({
        "15%, 100, 115, true",
        "15%, 100, 116, false",
        "2.5 %, 40, 41, true",
        "99%, 1, 2, false",
        "900%, 0, 1, false"
    })
    void aToleranceIsExact(String tolerance, int before, int now, boolean passes) {
        String baseline = baseline(jvm().sends(1, AUTHOR).test("T#a").sends(before, BOOK));

        assertThat(check(baseline, tolerance, jvm().test("T#a").sends(now, BOOK))
                        .passed())
                .isEqualTo(passes);
    }

    @Test
    void aBaselineOfTheWholeRunStillJudgesARunWithTests() {
        String whole = baseline(jvm().sends(5, BOOK));

        assertThat(text(check(whole, "0", jvm().sends(2, BOOK).test("T#a").sends(3, BOOK))))
                .startsWith("Passed")
                .contains("Write it again");
        assertThat(text(check(whole, "0", jvm().sends(6, BOOK))))
                .contains("the run sent 5 statements, and now sends 6", Jvm.SITE);
        assertThat(check(whole, "0", jvm().sends(1, AUTHOR)).passed()).isFalse();
        assertThatThrownBy(() -> passes(jvm().sends(1, BOOK))).hasMessageContaining("the run has none");
    }

    @Test
    void onlyWhatPassesIsCutShort() {
        Jvm before = jvm().sends(1, BOOK);
        Jvm now = jvm();
        for (int i = 0; i < 30; i++) {
            before.test("T#gone" + i).test("T#worse" + i);
            now.test("T#worse" + i).sends(1, BOOK);
        }

        String text = text(check(baseline(before), "0", now));

        assertThat(text.lines().filter(line -> line.contains("T#worse"))).hasSize(30);
        assertThat(text.lines().filter(line -> line.contains("T#gone"))).hasSize(20);
        assertThat(text).contains("and 10 more");
    }

    @Test
    void aVerdictSaysHowMuchItSaw() {
        Jvm run = jvm().sends(40, AUTHOR).in("task", "Mailer#run").sends(2, BOOK);
        run.test("T#lists").sends(8, BOOK).test("T#idles");

        assertThat(text(check(BASELINE, "0", run)))
                .contains(
                        "Passed: no more SQL than the baseline allows, in 2 tests. 1 of 2 tests sent SQL; 42 executions"
                                + " were not compared: 42 outside tests and requests. Of the baseline, 1 test and 1 endpoint"
                                + " did not run.");
    }

    @Test
    void fixturesAreNotCompared() {
        Jvm run = jvm().test("T#lists").sends(33, BOOK).including(25, 0);
        run.test("T#idles").sends(5, AUTHOR).including(5, 0);

        assertThat(text(check(BASELINE, "0", run)))
                .contains("Passed", "1 of 2 tests sent SQL; 30 executions were not compared: 30 in fixtures.")
                .doesNotContain("Changed");
    }

    @Test
    void againstVersion1WhatIsOnlyNowSeenIsToldAndPasses() {
        String old = BASELINE.replace("baseline 2", "baseline 1");
        Jvm run = jvm().test("T#lists").sends(58, BOOK).including(3, 50).finding("n_plus_one");

        assertThat(text(check(old, "0", run)))
                .contains("more, on other threads, which version 1 did not see, from 8 to 58")
                .contains("n_plus_one, which version 1 did not see", "Passed", "now sees more");
        assertThat(passes(run)).isFalse();
        assertThat(check(old, "0", jvm().test("T#lists").sends(59, BOOK).including(0, 50))
                        .passed())
                .isFalse();
    }

    @Test
    void aLoopThatIsReportedUnderAnotherOfItsStatementsIsNotNew() {
        String baseline =
                baseline(jvm().test("T#a").sends(12, BOOK).finding("n_plus_one").sends(12, AUTHOR));

        assertThat(check(baseline, "0", jvm().test("T#a").sends(12, AUTHOR).finding("n_plus_one"))
                        .passed())
                .isTrue();
    }

    @Test
    void aChangedTextIsToldOnceAndIsNotMoreSql() {
        Jvm before = jvm();
        Jvm now = jvm();
        for (int i = 0; i < 7; i++) {
            before.test("T#t" + i).sends(12, BOOK).finding("n_plus_one").sends(1, AUTHOR);
            now.test("T#t" + i)
                    .sends(12, "select title, b.isbn from book where id = ? and sold = ?")
                    .finding("n_plus_one")
                    .sends(1, AUTHOR);
        }
        Verdict verdict = check(baseline(before), "0", now);

        assertThat(verdict.passed()).isFalse();
        assertThat(text(verdict)).startsWith("""
                Changed texts:
                  select title, b.isbn from book where id = ? and sold = ?
                    gained b.isbn … and sold = ?
                    in 7 tests:
                      test T#t0
                      test T#t1
                      test T#t2
                      test T#t3
                      test T#t4
                      and 2 more

                Failed: 1 changed text, in 7 tests, out of 7 tests.""");
    }

    @Test
    void aChangedTextThatAlsoRunsMoreOftenIsBoth() {
        assertThat(text(check(BASELINE, "0", jvm().test("T#lists").sends(9, "select isbn from book where id = ?"))))
                .contains("gained isbn; lost title", "more, from 8 to 9: select isbn")
                .doesNotContain("gone", "new statement");
    }

    @Test
    void anotherOrderPassesAlsoWhenEachJvmHasItsOwn() {
        String one = "insert into t (a, b) values (...)";
        String other = "insert into t (b, a) values (...)";
        String baseline = baseline(jvm().in("http", "PUT /").sends(1, one));

        assertThat(check(
                                baseline,
                                "0",
                                jvm().in("http", "PUT /").sends(1, other),
                                jvm().in("http", "PUT /").sends(1, one))
                        .outcomes())
                .extracting(Outcome::status)
                .containsExactly(Outcome.Status.SAME);
        assertThat(check(baseline, "0", jvm().in("http", "PUT /").sends(2, other))
                        .passed())
                .isFalse();
    }

    @Test
    void markdownFitsAComment() {
        Jvm before = jvm();
        Jvm now = jvm();
        for (int i = 0; i < 400; i++) {
            String name = "`".repeat(i % 2 * 280) + "T#" + i;
            before.test(name).sends(1, "select a from t" + i).test(name + "gone");
            now.test(name).sends(2, "select a, b from t" + i).test(name + "new").sends(1, BOOK);
        }

        assertThat(String.join("\n", VerdictMarkdown.lines(check(baseline(before), "0", now))))
                .hasSizeLessThan(60_000)
                .contains("400 changed texts", "#### Failed", "#### Changed texts", "#### Did not run", "    accept")
                .containsPattern("- and \\d+ more");
    }

    @Test
    void aLostJvmIsNoPassWhenTestsAreMissing() {
        TestRun run = TestRun.ofOneCommand(1);
        run.add("a", jvm().test("T#lists").sends(8, BOOK).snapshot());

        assertThatThrownBy(() -> Verdict.of(BaselineReader.read("b", BASELINE), run, Tolerance.parse("0"), ""))
                .hasMessageContaining("a JVM wrote no snapshot, and no other has 2 tests and 1 endpoint");
    }

    @Test
    void usersTextStaysTextInEachFormat() throws Exception {
        String name = "``` @all | ]]> &amp; \uffff" + SampleSnapshots.HOSTILE + "`";
        String shown = PlainText.line(name);
        Verdict verdict = check(
                baseline(jvm().test(name).test("T#gone").test("T#same").sends(1, BOOK)),
                "0",
                jvm().test(name).sends(1, "select `<b>`\n# x").test("T#same").sends(1, BOOK));
        StringWriter xml = new StringWriter();
        VerdictJunit.write(verdict, xml);
        Element suite = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml.toString())))
                .getDocumentElement();
        Element failure = (Element) suite.getElementsByTagName("failure").item(0);

        assertThat(text(verdict)).contains(shown).doesNotContain("\u001b", "\r", "\u202e");
        assertThat(VerdictMarkdown.lines(verdict))
                .contains(
                        "- test ```` " + shown + " ```` sent 0 statements, and now sends 1",
                        "  - **new statement, from 0 to 1**: `` select `<b>`\\n# x `` at `" + Jvm.SITE + "`",
                        "- test `T#gone`");
        assertThat(suite.getAttribute("tests") + suite.getAttribute("failures") + suite.getAttribute("skipped"))
                .isEqualTo("311");
        assertThat(((Element) failure.getParentNode()).getAttribute("name"))
                .isEqualTo(shown.replace("\uffff", "\\uffff"));
        assertThat(failure.getTextContent()).contains("select `<b>`\\n# x", Jvm.SITE, "accept");
    }

    private static boolean passes(Jvm run) {
        return check(BASELINE, "0", run).passed();
    }

    private static String text(Verdict verdict) {
        return String.join("\n", VerdictText.lines(verdict)) + "\n";
    }
}
