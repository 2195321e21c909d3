package io.jdbcstat.cli.server;

import io.jdbcstat.cli.server.Consultation.Ranked;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.show.text.FrameText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Advice for the terminal, or as a script. DDL is never wrapped or cut, since it is to be pasted. */
public final class AdviceText {
    private static final String INDENT = "    ";
    private static final int ITEMS_NAMED = 5;

    private final int width;
    private final List<String> lines = new ArrayList<>();

    private AdviceText(int width) {
        this.width = Math.min(width, PlanText.MAX_PROSE_WIDTH);
    }

    public static List<String> lines(Consultation consultation, int width) {
        AdviceText text = new AdviceText(width);
        text.say(summary(consultation));
        int place = 0;
        for (Ranked ranked : consultation.advice()) {
            text.say("");
            text.say(++place + ". " + headline(ranked));
            text.cure(ranked.advice());
            text.helped(ranked);
        }
        if (!consultation.notJudged().isEmpty()) {
            text.say("");
            text.say("Not judged");
            for (Verdicts.NotJudged skipped : consultation.notJudged()) {
                text.say(text.statement("  ", skipped.statement()));
                text.say(INDENT + skipped.reason());
            }
        }
        return text.lines;
    }

    /** Under a plan, whose statement needs no naming. */
    public static List<String> brief(Consultation consultation, int width) {
        AdviceText text = new AdviceText(width);
        for (Ranked ranked : consultation.advice()) {
            text.say("");
            text.say("Advice: " + ranked.advice().title());
            text.cure(ranked.advice());
        }
        return text.lines;
    }

    /** All that is not DDL is a comment of one line, which no name can end. */
    public static List<String> script(Consultation consultation) {
        List<String> script = new ArrayList<>(List.of(comment(summary(consultation))));
        for (Ranked ranked : consultation.advice()) {
            Advice advice = ranked.advice();
            script.add("");
            script.add(comment(headline(ranked)));
            advice.sentences().forEach(sentence -> script.add(comment(sentence)));
            advice.statements()
                    .forEach(helped -> script.add(comment(helped.key().hexId() + " " + helped.query())));
            if (advice.ddl() != null) {
                script.addAll(advice.ddl().lines().toList());
            }
        }
        return script;
    }

    static String summary(Consultation consultation) {
        int notJudged = consultation.notJudged().size();
        return (consultation.advice().isEmpty() ? "No advice from " : "Advice from ")
                + Phrases.plural(consultation.judged(), "statement") + ", the costliest that were seen"
                + (notJudged == 0 ? "." : "; " + notJudged + " more could not be judged.");
    }

    private static String headline(Ranked ranked) {
        return ranked.advice().title() + ": " + Units.duration(ranked.requestTime()) + " in users' requests, "
                + Units.duration(ranked.totalTime()) + " in all";
    }

    private static String comment(String text) {
        return "-- " + PlainText.line(text);
    }

    private void cure(Advice advice) {
        if (advice.ddl() != null) {
            advice.ddl().lines().forEach(line -> lines.add(INDENT + line));
        }
        advice.sentences().forEach(sentence -> say(INDENT + sentence));
    }

    private void helped(Ranked ranked) {
        named(ranked.advice().statements(), helped -> statement(INDENT + "sql  ", helped));
        named(ranked.endpoints(), endpoint -> INDENT + "in   " + endpoint);
        named(ranked.callSites(), site -> FrameText.line(INDENT + "at   ", site, width));
    }

    private <T> void named(List<T> items, Function<T, String> line) {
        items.stream().limit(ITEMS_NAMED).map(line).forEach(this::say);
        if (items.size() > ITEMS_NAMED) {
            say(INDENT + "     and " + (items.size() - ITEMS_NAMED) + " more");
        }
    }

    private String statement(String label, SeenStatement statement) {
        return Phrases.sql(label + statement.key().hexId() + "  ", statement.query(), width);
    }

    private void say(String text) {
        lines.addAll(new Page(width).say(text).lines());
    }
}
