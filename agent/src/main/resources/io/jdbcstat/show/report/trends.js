// Small charts of how a figure has changed over the steps.

/** The period's steps, in at most 60 groups of equal time. A group in a gap has no step. */
function stepGroups() {
  const MOST_GROUPS = 60;
  const {steps} = period;
  if (steps.length < 3) return [];
  const stepMs = most(steps, ({slot}) => slot.to - slot.from);
  const [first, last] = [steps[0].slot.from, steps.at(-1).slot.from];
  const length = stepMs * Math.ceil((last + stepMs - first) / stepMs / MOST_GROUPS);
  const byNumber = Map.groupBy(steps, (step) => Math.floor((step.slot.from - first) / length));
  return Array.from({length: Math.floor((last - first) / length) + 1}, (_, at) =>
    ({from: first + at * length, to: first + (at + 1) * length, steps: byNumber.get(at) ?? []}));
}

/**
 * Charts of [title, figure, format, tone], one bar for each group of steps. figuresIn(steps) sums a group. Steps that
 * `hides` may have the subject in <other>, and say nothing of it.
 */
function trends(figuresIn, hides, charts) {
  const groups = stepGroups().map((group) => {
    const steps = group.steps.filter((step) => !hides(step));
    const figures = steps.length > 0 ? {...figuresIn(steps), seconds: sum(steps, (step) => step.keptMs) / 1000} : null;
    return {...group, figures, exact: figures?.exact && steps.length === group.steps.length};
  });
  const known = groups.filter(({figures}) => figures?.calls > 0 || figures?.requests > 0).length;
  function chart([title, figure, format, tone]) {
    const items = groups.map((group) => {
      const value = group.figures && figure(group.figures);
      const text = about(group.exact || !value, format(value));
      return {...group, value, text, tone, title: `${spanText(group, false)}: ${text}`};
    });
    const values = items.filter(({value}) => value != null);
    const peak = values.reduce((a, b) => a?.value >= b.value ? a : b, null);
    // History keeps the percentiles of the last minutes only, which would be a corner of the chart.
    return values.some(({value}) => value > 0) && values.length >= known / 2 && el("figure.minutes",
      el("figcaption", title, peak && el("span.note", "peak " + peak.text)),
      el("div", {role: "img", "aria-label": items.map((item) => item.title).join(", ")}, bars("tall", items)),
      el("div.ends", [period.from, period.to].map((ms) => el("span", tickText(ms, period.to - period.from >= DAY)))));
  }
  const drawn = charts.map(chart).filter(Boolean);
  return drawn.length > 0 && el("div.trends", drawn);
}

const STATEMENT_TRENDS = [
  ["Calls a second", ({calls, seconds}) => calls / seconds, decimal, "fetch"],
  ["Mean latency", (figures) => figures.mean_exec_time, duration, "execute"],
  ["p99 latency", (figures) => figures.p99_exec_time, duration, "commit"],
  ["Errors", (figures) => figures.errors, count, "wait"],
];

function overallTrends() {
  const figuresIn = (steps) => {
    const gains = steps.flatMap((step) => [...step.statements.values()]);
    return {...overallFigures(gains), exact: gains.every((gain) => isCounted(gain))};
  };
  return trends(figuresIn, () => false, STATEMENT_TRENDS);
}

function ownTrends(list, key, figuresOf, charts) {
  const drawn = trends((steps) => figuresOf(steps.flatMap((step) => step[list].get(key) ?? [])), (step) => mayHide(step, list, key), charts);
  return drawn && part("Over time", drawn);
}

const statementTrends = (row) => ownTrends("statements", keyOf(row), (gains) => statementFigures(row, gains), STATEMENT_TRENDS);

const endpointTrends = (endpoint) => ownTrends("endpoints", endpoint.name, (gains) => endpointFigures(endpoint, gains), [
  ["Requests a second", ({requests, seconds}) => requests / seconds, decimal, "fetch"],
  ["Statements each", (figures) => figures.statements_per_request, decimal, "commit"],
  ["Mean time", (figures) => figures.mean_request_time, duration, "execute"],
]);

/**
 * A column for how the mean time of a row or an endpoint has changed, in the period's steps in which it ran: the last
 * third of them against the first. It sorts by the time that the change costs, so that one slow call of a rare
 * statement does not come first.
 */
function trendColumn(list, keyIn, countField, timeField) {
  const MOST_BARS = 19;
  const gains = gainsByKey(period.steps, list);
  const ranIn = (figures) => (gains.get(keyIn(figures)) ?? []).filter((gain) => gain[countField] > 0);
  const number = (some) => sum(some, (gain) => gain[countField]);
  const mean = (some) => sum(some, (gain) => gain[timeField]) / number(some);
  function change(figures) {
    const ran = ranIn(figures);
    const third = Math.max(1, Math.floor(ran.length / 3));
    const [before, after] = [ran.slice(0, third), ran.slice(-third)];
    return ran.length > 1 && mean(before) > 0
      ? {factor: mean(after) / mean(before), added: (mean(after) - mean(before)) * number(after)} : null;
  }
  function show(_, figures) {
    const factor = change(figures)?.factor;
    if (factor == null) return el("span.note", UNKNOWN);
    const ran = ranIn(figures);
    const groups = Map.groupBy(ran, (_, at) => Math.floor(at * Math.min(1, MOST_BARS / ran.length)));
    return el("span.trend", bars("spark", [...groups.values()].map((some) => ({value: mean(some)}))),
      el(factor >= 2 ? "span.failed" : "span.note", about(figures.exact, "×" + Number(factor.toPrecision(2)))));
  }
  return period.steps.length >= 3 && period[list].some(change) && numberColumn("Trend", (figures) => change(figures)?.added, show,
    "Mean time in the minutes in which it ran, and the last third of them over the first. Sorts by the time that the change adds");
}
