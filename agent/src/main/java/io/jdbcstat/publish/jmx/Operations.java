package io.jdbcstat.publish.jmx;

import static javax.management.MBeanOperationInfo.ACTION;
import static javax.management.MBeanOperationInfo.INFO;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.common.thread.Turn;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import org.jspecify.annotations.Nullable;

/** The bean's operations. Released names never change; docs/jmx.md describes them. */
final class Operations {
    /** What an operation does. */
    interface Body {
        @Nullable
        Object apply(Object[] arguments) throws IOException, InterruptedException;
    }

    record Definition(MBeanOperationInfo info, Body body) {}

    private static final String STRING = String.class.getName();
    private static final int ID_DIGITS = 16;

    private final Controls controls;
    private final Turn turn;
    private final DumpInPieces pieces;

    /** @param turn shared by all answers that are made whole */
    Operations(Controls controls, Turn turn, Log log) {
        this.controls = controls;
        this.turn = turn;
        pieces = new DumpInPieces(log);
    }

    List<Definition> all() {
        var withStacks = new MBeanParameterInfo("withStacks", "boolean", "Whether to take the threads' stacks");
        return List.of(
                text("dumpJson", "The snapshot as JSON", (snapshot, none) -> json(snapshot)),
                text("dumpText", "The snapshot as a table", (snapshot, none) -> table(snapshot)),
                text(
                        "dumpActivityJson",
                        "The snapshot as JSON, with the stacks of its activity if asked",
                        (snapshot, arguments) -> json(withStacksIf((Boolean) arguments[0], snapshot)),
                        withStacks),
                read(
                        "openDump",
                        "Takes a snapshot, and returns the id with which readDump gives its JSON",
                        STRING,
                        arguments ->
                                pieces.open(controls::lend, snapshot -> withStacksIf((Boolean) arguments[0], snapshot)),
                        withStacks),
                read(
                        "openPeriodDump",
                        "Like openDump, for the sums of a period",
                        STRING,
                        arguments -> {
                            Span span = Span.parse((String) arguments[0], (String) arguments[1]);
                            return pieces.open(() -> controls.lendPeriod(span), UnaryOperator.identity());
                        },
                        new MBeanParameterInfo("from", STRING, "An ISO 8601 instant"),
                        new MBeanParameterInfo("to", STRING, "A later one")),
                read(
                        "openHistoryDump",
                        "Like openDump, with the windows and incidents of the last day",
                        STRING,
                        none -> pieces.open(controls::lendWithHistory, UnaryOperator.identity())),
                read(
                        "readDump",
                        "The next piece of an open dump, in UTF-8; an empty one is the last",
                        byte[].class.getName(),
                        arguments -> pieces.read((String) arguments[0]),
                        new MBeanParameterInfo("id", STRING, "From openDump")),
                action("reset", "Removes all rows", none -> controls.reset()),
                action(
                        "resetStatement",
                        "Removes the rows of one statement",
                        arguments -> controls.resetStatement(queryId((String) arguments[0])),
                        new MBeanParameterInfo("queryid", STRING, "16 hex digits")),
                action("resetMinMax", "Forgets each row's least and greatest time", none -> controls.resetMinMax()),
                action(
                        "set",
                        "Changes a setting",
                        arguments -> set((String) arguments[0], (String) arguments[1]),
                        new MBeanParameterInfo("name", STRING, "Such as sample_rate"),
                        new MBeanParameterInfo("value", STRING, "As in the agent's arguments")));
    }

    /** Synchronised, so that two clients who change different settings both succeed. */
    synchronized void set(String name, String value) {
        controls.apply(controls.settings().with(name, value));
    }

    private Snapshot withStacksIf(boolean asked, Snapshot snapshot) {
        return asked ? snapshot.withActivity(controls.activity(true)) : snapshot;
    }

    private static long queryId(String text) {
        String digits = text.strip();
        if (digits.length() != ID_DIGITS || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw new IllegalArgumentException("bad queryid " + PlainText.line(digits, 40) + ": must be 16 hex digits");
        }
        return HexFormat.fromHexDigitsToLong(digits);
    }

    private static LargeAnswers.Text json(Snapshot snapshot) {
        return out -> SnapshotJson.write(snapshot, out);
    }

    private static LargeAnswers.Text table(Snapshot snapshot) {
        return out -> TextDump.write(snapshot, out);
    }

    private Definition text(
            String name,
            String description,
            BiFunction<Snapshot, Object[], LargeAnswers.Text> text,
            MBeanParameterInfo... parameters) {
        Body body = arguments -> {
            turn.take();
            try (LentSnapshot loan = controls.lend()) {
                return LargeAnswers.text(text.apply(loan.snapshot(), arguments));
            } finally {
                turn.end();
            }
        };
        return read(name, description, STRING, body, parameters);
    }

    private static Definition read(
            String name, String description, String type, Body body, MBeanParameterInfo... parameters) {
        return new Definition(new MBeanOperationInfo(name, description, parameters, type, INFO), body);
    }

    private static Definition action(
            String name, String description, Consumer<Object[]> body, MBeanParameterInfo... parameters) {
        return new Definition(new MBeanOperationInfo(name, description, parameters, "void", ACTION), arguments -> {
            body.accept(arguments);
            return null;
        });
    }
}
