// Charts made of plain boxes, so that they follow the page's width and colours.

const cssPercent = (share) => (100 * share).toFixed(3) + "%";

const meter = (share) => el("span.meter", el("span", {style: {width: cssPercent(Math.min(1, share))}}));

/** One bar split into parts of {label, tone, ms, estimate}. */
function stripes(parts) {
  const all = sum(parts, (each) => each.ms);
  return el("div.split-bar", parts.filter((each) => each.ms > 0).map((each) =>
    el("span." + each.tone, {title: `${each.label} ${percent(each.ms / all)}`, style: {"flex-grow": 1000 * each.ms / all}})));
}

const legend = (parts, figure = () => null) =>
  el("ul.legend", parts.map((each) => el("li", el("i." + each.tone), each.label, " ", figure(each))));

/** The parts with their times and shares. */
function splitBar(parts) {
  const all = sum(parts, (each) => each.ms);
  return el("div.split", stripes(parts), legend(parts, ({ms, estimate}) =>
    [el("b", about(!estimate || !ms, duration(ms))), " ", ms > 0 && el("span.note", percent(ms / all))]));
}

/** The parts with their shares alone, for a split that rests on samples. */
function shareBar(parts) {
  const all = sum(parts, (each) => each.ms);
  return el("div.split", stripes(parts), legend(parts.filter(({ms}) => ms > 0), ({ms}) => el("b", about(false, percent(ms / all)))));
}

/** Bars of {value, title, tone}; a null value is a gap. */
function bars(kind, items) {
  const top = most(items, (item) => item.value ?? 0);
  return el("div.bars." + kind, items.map(({value, title, tone}) => el(value == null ? "span.unknown" : "span", {title},
    value > 0 && el("i." + (tone ?? "execute"), {style: {height: cssPercent(value / top)}}))));
}

/** One bar a minute, of figure(minute). The minutes outside the chosen period are pale. */
function minuteChart(title, figure, format, tone) {
  const values = minutes.map(figure);
  if (values.every((value) => value == null)) return null;
  const titles = values.map((value, at) => `${clock(minutes[at].start)}: ${format(value)}`);
  const shown = minutes.map((minute) => inPeriod(minute.start));
  return el("figure.minutes",
    el("figcaption", title, el("span.note", "peak " + format(most(values.filter((_, at) => shown[at]), (value) => value ?? 0)))),
    el("div", {role: "img", "aria-label": titles.join(", ")},
      bars("tall", values.map((value, at) => ({value, tone: shown[at] ? tone : "rest", title: titles[at]})))),
    el("div.ends", el("span", clock(minutes[0].start)), el("span", clock(minutes.at(-1).start) + " UTC")));
}

/** The charts of the recent minutes, for all statements or for one: figuresIn(minute) has its figures, if it ran. */
function statementTrends(figuresIn) {
  return el("div.trends",
    minuteChart("Calls a second", (minute) => figuresIn(minute)?.calls_per_second ?? 0, decimal, "fetch"),
    minuteChart("Mean latency", (minute) => figuresIn(minute)?.mean_exec_time, duration, "execute"),
    minuteChart("p99 latency", (minute) => figuresIn(minute)?.p99_exec_time, duration, "commit"),
    minutes.some((minute) => figuresIn(minute)?.errors > 0) && minuteChart("Errors", (minute) => figuresIn(minute)?.errors ?? 0, count, "wait"));
}

/**
 * A column for how the mean time of a row or an endpoint has changed: the last third of the minutes against the first.
 * It sorts by the time that the change costs, so that one slow call of a rare statement does not come first.
 */
function trendColumn(rows, subjectOf, countField, timeField) {
  const third = Math.floor(minutes.length / 3);
  function change(figures) {
    const [before, after] = [minutes.slice(0, third), minutes.slice(-third)].map((some) => {
      const total = (field) => sum(some, (minute) => minute.figuresOf.get(subjectOf(figures))?.[field] ?? 0);
      return {count: total(countField), mean: per(total(timeField), total(countField))};
    });
    return before.mean > 0 && after.mean > 0
      ? {factor: after.mean / before.mean, added: (after.mean - before.mean) * after.count} : null;
  }
  function show(_, figures) {
    const factor = change(figures)?.factor;
    const means = minutes.map((minute) => minute.figuresOf.get(subjectOf(figures)))
      .map((gained) => ({value: gained && per(gained[timeField], gained[countField])}));
    return el("span.trend", bars("spark", means),
      el(factor >= 2 ? "span.failed" : "span.note", factor ? "×" + Number(factor.toPrecision(2)) : UNKNOWN));
  }
  return hasTrend && rows.some(change) && numberColumn("Trend", (figures) => change(figures)?.added, show,
    "Mean time by minute, and the last third of the minutes over the first. Sorts by the time that the change adds");
}

const binValue = (index) => view.first_bin_ms * view.bin_ratio ** index;

/** [index, count] in ascending order. */
function binsOf(histograms) {
  const bins = new Map();
  for (const {indexes, counts} of histograms) {
    indexes.forEach((index, at) => bins.set(index, (bins.get(index) ?? 0) + counts[at]));
  }
  return [...bins].sort(([a], [b]) => a - b);
}

/** The latencies of a row in the period, on a logarithmic axis, with their percentiles. */
function histogram(figures) {
  const {row} = figures;
  if (figures.p50_exec_time == null) return el("p.note", "Its durations in this period were not kept.");
  const parts = period === wholeRun ? [row] : snapshot.windows.filter((_, at) => inPeriod(minutes[at].start))
    .flatMap((minute) => minute.statements.filter((gained) => gained.queryid === row.queryid && rowOf(gained) === row));
  const bins = binsOf(parts.map((each) => each.exec_histogram).filter(Boolean));
  const MARGIN = 24;
  const first = bins[0][0] - MARGIN;
  const span = bins.at(-1)[0] + MARGIN - first;
  const step = Math.ceil(span / 64);
  const weights = Array(Math.ceil(span / step)).fill(0);
  bins.forEach(([index, weight]) => weights[Math.floor((index - first) / step)] += weight);
  const edge = (bar) => binValue(first + bar * step - 0.5);
  const place = (ms) => Math.log(ms / edge(0)) / Math.log(edge(weights.length) / edge(0));

  const ticks = [];
  const multiples = edge(weights.length) / edge(0) > 3000 ? [1] : [1, 2, 5];
  for (let power = -6; power < 9; power++) {
    ticks.push(...multiples.map((n) => n * 10 ** power).filter((ms) => place(ms) > 0.03 && place(ms) < 0.97));
  }
  const marks = ["p50", "p95", "p99"].map((name) => [name, figures[name + "_exec_time"]]).filter(([, ms]) => ms > 0);
  const described = marks.map(([name, ms]) => `${name} ${duration(ms)}`);
  return el("div.histogram", {role: "img", "aria-label": "Latency histogram: " + described.join(", ")},
    bars("tall", weights.map((value, bar) => ({
      value,
      title: `${duration(edge(bar))} to ${duration(edge(bar + 1))}: ${about(figures.exact, whole(value))}`,
    }))),
    marks.map(([, ms], at) => el("div.mark", {style: {left: cssPercent(place(ms)), top: at * 15 + "px"}},
      el(place(ms) > 0.8 ? "span.before" : "span", described[at]))),
    el("div.axis", ticks.map((ms) => el("span", {style: {left: cssPercent(place(ms))}}, duration(ms)))));
}
