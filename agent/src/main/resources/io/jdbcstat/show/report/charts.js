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
  el("ul.legend", parts.map((each) => el("li", el("i." + each.tone), el("span", each.label), " ", figure(each))));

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

/** The latencies of a row in the period, on a logarithmic axis, with their percentiles. */
function histogram(figures) {
  const bins = binsOf(figures.gains, "exec");
  if (!bins) return figures.calls > 0 && el("p.note", "Its durations in this period were not kept.");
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
  const described = marks.map(([name, ms]) => `${name} ${percentileTime(ms, figures)}`);
  return el("div.histogram", {role: "img", "aria-label": "Latency histogram: " + described.join(", ")},
    bars("tall", weights.map((value, bar) => ({
      value,
      title: `${duration(edge(bar))} to ${duration(edge(bar + 1))}: ${about(figures.exact, whole(value))}`,
    }))),
    marks.map(([, ms], at) => el("div.mark", {style: {left: cssPercent(place(ms)), top: at * 15 + "px"}},
      el(place(ms) > 0.8 ? "span.before" : "span", described[at]))),
    el("div.axis", ticks.map((ms) => el("span", {style: {left: cssPercent(place(ms))}}, duration(ms)))));
}
