package io.jdbcstat.bench.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** An SVG of medians and their intervals, one to a line, in groups, against a reference line. */
public final class Plot {
    private static final int WIDTH = 900;
    private static final int LEFT = 290;
    private static final int RIGHT = WIDTH - 90;
    private static final int TOP = 74;
    private static final int LINE = 18;
    private static final int TICKS = 6;

    private record Point(String group, String label, Interval figure, boolean ours) {}

    private final String title;
    private final String axis;
    private final double reference;
    private final String referenceLabel;
    private final List<Point> points = new ArrayList<>();

    Plot(String title, String axis, double reference, String referenceLabel) {
        this.title = title;
        this.axis = axis;
        this.reference = reference;
        this.referenceLabel = referenceLabel;
    }

    /** Adds a bar, which is grey unless the figure is jdbcstat's. */
    public void add(String group, String label, Interval figure, boolean ours) {
        if (Double.isFinite(figure.median())) {
            points.add(new Point(group, label, figure, ours));
        }
    }

    String svg(String caption) {
        Scale scale = scale();
        StringBuilder marks = new StringBuilder();
        int y = TOP;
        String group = "";
        for (Point point : points) {
            if (!point.group.equals(group)) {
                group = point.group;
                y += LINE + 6;
                marks.append(text(16, y, "font-weight='bold'", group));
            }
            y += LINE;
            marks.append(mark(point, scale, y));
        }
        int bottom = y + 12;
        StringBuilder svg = new StringBuilder(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='sans-serif' font-size='12' fill='#222'>%n"
                        + "<rect width='100%%' height='100%%' fill='#fff'/>%n",
                WIDTH, bottom + 48));
        svg.append(text(16, 24, "font-size='16' font-weight='bold'", title));
        svg.append(text(16, 44, "fill='#666'", caption));
        for (long tick = Math.round(scale.from / scale.step); tick <= Math.round(scale.to / scale.step); tick++) {
            double x = scale.x(tick * scale.step);
            svg.append(line(x, TOP, x, bottom, "stroke='#e4e4e4'"));
            svg.append(text(x, bottom + 16, "text-anchor='middle'", scale.show(tick * scale.step, 0)));
        }
        svg.append(line(scale.x(reference), TOP, scale.x(reference), bottom, "stroke='#c33' stroke-dasharray='4 3'"));
        svg.append(text(scale.x(reference), TOP - 6, "text-anchor='middle' fill='#c33'", referenceLabel));
        svg.append(text((LEFT + RIGHT) / 2.0, bottom + 36, "text-anchor='middle'", axis));
        return svg.append(marks).append("</svg>\n").toString();
    }

    private static String mark(Point point, Scale scale, int y) {
        String colour = point.ours ? "#1565c0" : "#777";
        Interval figure = point.figure;
        return text(28, y, "", point.label)
                + line(scale.x(figure.low()), y - 4, scale.x(figure.high()), y - 4, "stroke='" + colour + "'")
                + format("<circle cx='%.1f' cy='%d' r='4' fill='%s'/>%n", scale.x(figure.median()), y - 4, colour)
                + text(WIDTH - 16, y, "text-anchor='end'", scale.show(figure.median(), 2));
    }

    private Scale scale() {
        DoubleSummaryStatistics range = new DoubleSummaryStatistics();
        range.accept(reference);
        for (Point point : points) {
            range.accept(point.figure.low());
            range.accept(point.figure.high());
        }
        double rough = Math.max(range.getMax() - range.getMin(), 1e-3) / TICKS;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = power * (rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
        return new Scale(Math.floor(range.getMin() / step) * step, Math.floor(range.getMax() / step + 1) * step, step);
    }

    private record Scale(double from, double to, double step) {
        double x(double value) {
            return LEFT + (RIGHT - LEFT) * (value - from) / (to - from);
        }

        String show(double value, int moreDecimals) {
            return Interval.number(value, Math.max(0, (int) Math.ceil(-Math.log10(step) - 1e-9) + moreDecimals));
        }
    }

    private static String line(double x1, double y1, double x2, double y2, String style) {
        return format("<line x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f' %s/>%n", x1, y1, x2, y2, style);
    }

    private static String text(double x, double y, String style, String content) {
        String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
        return format("<text x='%.1f' y='%.1f' %s>%s</text>%n", x, y, style, escaped);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
