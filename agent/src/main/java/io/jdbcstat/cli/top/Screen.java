package io.jdbcstat.cli.top;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.INVERSE;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.show.text.OddJvm;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** What {@code top} shows, and how keys change it. It does no I/O, and belongs to one thread. */
public final class Screen {
    private enum View {
        TABLE,
        DETAIL,
        ACTIVITY,
        FINDINGS,
        POOLS,
        HELP
    }

    private static final AttributedStyle ALARM = BOLD.foreground(AttributedStyle.RED);
    private static final int PREVIEW_LINES = 3;
    private static final int LEAST_HEIGHT_FOR_PREVIEW = 12;
    private static final int TO_THE_END = 1_000_000;

    private final Feed feed;
    private final FixedPages pages;
    private final StatementList statements;
    private final EndpointList endpoints;
    private Listing<?> listing;
    private Selection selection;
    private View view = View.TABLE;
    private List<String> failures = List.of();
    private boolean typing;
    private boolean paused;
    private boolean stacks;
    private int scroll;
    private int pageLength = 1;

    public Screen(Feed feed, Selection first) {
        this.feed = feed;
        this.selection = first;
        this.pages = new FixedPages(feed);
        this.statements = new StatementList(feed, () -> selection);
        this.endpoints = new EndpointList(feed, () -> selection);
        this.listing = statements;
    }

    /** The heading and the table, with no escape sequence. */
    public List<String> plainFrame(int width) {
        List<PeriodRow> rows = statements.rows();
        return Stream.of(
                        pages.heading(false, width),
                        alarms(width),
                        aboveTable(),
                        rows.isEmpty() ? wrapped(List.of(statements.whyEmpty()), width) : statements.lines(rows, width))
                .flatMap(List::stream)
                .map(line -> PlainText.line(line, width))
                .toList();
    }

    /** When every source fails, the last figures stay, as they may be all that is left of a JVM that died. */
    public void show(Sources.Reading reading) {
        failures = reading.failures();
        stacks &= failures.isEmpty();
        if (!reading.allFailed()) {
            feed.add(reading);
        }
    }

    List<AttributedString> frame(int width, int height) {
        List<AttributedString> lines = new ArrayList<>();
        pages.heading(paused, width).forEach(line -> lines.add(styled(line, lines.isEmpty() ? BOLD : DEFAULT, width)));
        alarms(width).forEach(line -> lines.add(styled(line, ALARM, width)));
        (view == View.TABLE ? aboveTable() : List.of("")).forEach(line -> lines.add(styled(line, DEFAULT, width)));
        int room = Math.max(2, height - lines.size() - 1);
        lines.addAll(view == View.TABLE ? table(listing, width, room) : scrolled(page(width), width, room));
        while (lines.size() < height - 1) {
            lines.add(AttributedString.EMPTY);
        }
        lines.add(styled(footer(), INVERSE, width));
        return lines.subList(0, Math.min(height, lines.size()));
    }

    boolean paused() {
        return paused;
    }

    boolean wantsStacks() {
        return stacks && view == View.ACTIVITY;
    }

    /** Takes a character, or a name from {@link Keyboard}. Returns false to quit. */
    boolean press(String key) {
        if (key.equals(Keyboard.QUIT) || (key.equals("q") && !typing)) {
            return false;
        }
        if (typing) {
            type(key);
        } else {
            command(key);
        }
        return true;
    }

    private void command(String key) {
        switch (key) {
            case Keyboard.UP, "k" -> move(-1);
            case Keyboard.DOWN, "j" -> move(1);
            case Keyboard.PAGE_UP -> move(-pageLength);
            case Keyboard.PAGE_DOWN -> move(pageLength);
            case Keyboard.HOME -> move(-TO_THE_END);
            case Keyboard.END -> move(TO_THE_END);
            case Keyboard.ENTER -> enter();
            case Keyboard.ESCAPE -> back();
            case "s", "S" -> {
                listing.stepSort(key.equals("s") ? 1 : -1);
                listing.toFirstRow();
            }
            case "/" -> {
                typing = true;
                open(view == View.FINDINGS ? View.FINDINGS : View.TABLE);
                select(selection.withFilter(""));
            }
            case "w" -> feed.nextSpan();
            case "e" -> list(view == View.TABLE && listing == endpoints ? statements : endpoints);
            case "a" -> toggle(View.ACTIVITY);
            case "t" -> {
                stacks = !wantsStacks();
                open(View.ACTIVITY);
            }
            case "f" -> toggle(View.FINDINGS);
            case "p" -> toggle(View.POOLS);
            case "?", "h" -> toggle(View.HELP);
            case " " -> paused = !paused;
            default -> {}
        }
    }

    private void type(String key) {
        String filter = selection.filter();
        typing = !key.equals(Keyboard.ENTER) && !key.equals(Keyboard.ESCAPE);
        if (key.equals(Keyboard.ESCAPE)) {
            select(selection.withFilter(""));
        } else if (key.equals(Keyboard.BACKSPACE)) {
            select(selection.withFilter(filter.replaceFirst("(?s).\\z", "")));
        } else if (key.length() == 1) {
            select(selection.withFilter(filter + key));
        }
    }

    private void select(Selection other) {
        selection = other;
        statements.toFirstRow();
        endpoints.toFirstRow();
    }

    private void move(int by) {
        if (view == View.TABLE) {
            listing.move(by);
        } else {
            scroll = Math.max(0, scroll + by);
        }
    }

    private void enter() {
        if (view == View.DETAIL && listing == endpoints) {
            endpoints.opened().ifPresent(row -> select(selection.withFilter("").withEndpoint(row.name())));
            list(statements);
        } else {
            open(view == View.TABLE && listing.open() ? View.DETAIL : View.TABLE);
        }
    }

    private void back() {
        if (view != View.TABLE) {
            open(View.TABLE);
        } else if (selection.narrows()) {
            select(selection.withFilter("").withEndpoint(null));
        } else {
            list(statements);
        }
    }

    private void list(Listing<?> other) {
        listing = other;
        open(View.TABLE);
    }

    private void toggle(View other) {
        open(view == other ? View.TABLE : other);
    }

    private void open(View other) {
        view = other;
        scroll = 0;
    }

    /** The other views need the room, and so show only what happens, without who is behind it. */
    private List<String> alarms(int width) {
        List<String> trouble = pages.trouble(width).stream()
                .filter(line -> view == View.TABLE || !line.startsWith(" "))
                .toList();
        return wrapped(
                Stream.of(
                                failures,
                                feed.serverProblems(),
                                trouble,
                                view == View.TABLE ? OddJvm.of(feed.workload(), width) : List.<String>of())
                        .flatMap(List::stream)
                        .toList(),
                width);
    }

    private List<String> aboveTable() {
        return Stream.concat(Stream.of(legend()), listing.notes().stream()).toList();
    }

    private String legend() {
        return listing.title()
                + (selection.endpoint() == null ? "" : "; endpoint: " + selection.endpoint())
                + (selection.filter().isEmpty() ? "" : "; filter: " + selection.filter())
                + (feed.workload().period().exact() ? "" : "; " + Phrases.NOT_EXACT);
    }

    private <R> List<AttributedString> table(Listing<R> list, int width, int room) {
        List<R> rows = list.rows();
        if (rows.isEmpty()) {
            String hint = list.allRows().isEmpty() || selection.narrows() ? "" : " Press w for another period.";
            return scrolled(wrapped(List.of(list.whyEmpty() + hint), width), width, room);
        }
        int cursor = list.cursor(rows);
        boolean previewed = room >= LEAST_HEIGHT_FOR_PREVIEW;
        pageLength = room - 1 - (previewed ? PREVIEW_LINES + 1 : 0);
        scroll = Math.max(Math.min(scroll, cursor), cursor - pageLength + 1);
        List<String> table = list.lines(rows.subList(scroll, Math.min(rows.size(), scroll + pageLength)), width);
        List<AttributedString> lines = new ArrayList<>();
        for (int i = 0; i <= pageLength; i++) {
            AttributedStyle style = i == 0 ? BOLD : i - 1 == cursor - scroll ? INVERSE : DEFAULT;
            lines.add(styled(i < table.size() ? table.get(i) : "", style, width));
        }
        if (previewed) {
            lines.add(styled("-".repeat(width), DEFAULT.faint(), width));
            list.preview(rows.get(cursor), width).forEach(line -> lines.add(styled(line, DEFAULT, width)));
        }
        return lines;
    }

    private List<String> page(int width) {
        Page page = new Page(width);
        switch (view) {
            case DETAIL -> listing.detailOfOpened(page);
            case ACTIVITY -> pages.activity(page);
            case FINDINGS -> pages.findings(page, selection);
            case POOLS -> pages.pools(page);
            case HELP, TABLE -> pages.help(page);
        }
        return page.lines();
    }

    private List<AttributedString> scrolled(List<String> page, int width, int room) {
        pageLength = room;
        scroll = Math.min(scroll, Math.max(0, page.size() - room));
        List<String> shown = new ArrayList<>(page.subList(scroll, Math.min(page.size(), scroll + room)));
        int below = page.size() - scroll - room;
        if (below > 0) {
            pageLength--;
            shown.set(room - 1, "(" + (below + 1) + " more lines)");
        }
        return shown.stream().map(line -> styled(line, DEFAULT, width)).toList();
    }

    private String footer() {
        if (typing) {
            return "filter: " + selection.filter() + "_   enter keeps it, esc clears it";
        }
        if (view == View.TABLE) {
            return "enter detail  e " + (listing == endpoints ? "statements" : "endpoints")
                    + "  a activity  f findings  w period  ? help  s sort  / filter  q quit";
        }
        return "esc back  " + (view == View.DETAIL && listing == endpoints ? "enter its statements" : "up/down scroll")
                + "  w period  a activity  t stacks  f findings  p pools  q quit";
    }

    private static List<String> wrapped(List<String> text, int width) {
        return new Page(width).add(text).lines();
    }

    /** Cut once more by the terminal library's own measure, since one line too wide would shift all the others. */
    private static AttributedString styled(String text, AttributedStyle style, int width) {
        String padding = style.equals(INVERSE) ? " ".repeat(width) : "";
        return new AttributedString(PlainText.line(text, width) + padding, style).columnSubSequence(0, width);
    }
}
