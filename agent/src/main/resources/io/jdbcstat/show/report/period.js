// The period that the tables show: all that the snapshot has counted, or the sum of some of its steps.

let wholeRun, period;

/** Where a step has this row, it names only its heaviest, and one that is absent may still have run. */
const OTHER_KEYS = {statements: keyOf({queryid: "0".repeat(16), db: "", user: null, toplevel: true}), endpoints: "<other>"};
const mayHide = (step, list, key) => !step[list].has(key) && step[list].has(OTHER_KEYS[list]);

/** What each statement or endpoint gained in the steps that name it, oldest first, by its key. */
function gainsByKey(steps, list) {
  const gains = new Map();
  for (const step of steps) {
    for (const [key, gain] of step[list]) {
      if (!gains.has(key)) gains.set(key, []);
      gains.get(key).push(gain);
    }
  }
  return gains;
}

function summed(steps, list, owners, figuresOf) {
  const timesNamed = gainsByKey(steps.filter((step) => step[list].has(OTHER_KEYS[list])), list);
  const folded = timesNamed.get(OTHER_KEYS[list])?.length ?? 0;
  return [...gainsByKey(steps, list)].filter(([key]) => owners.has(key))
    .map(([key, gains]) => figuresOf(owners.get(key), gains, (timesNamed.get(key)?.length ?? 0) < folded));
}

function periodOf(span, steps, lengthMs, rows, senders) {
  const overall = overallFigures(rows.flatMap((figures) => figures.gains));
  const exact = rows.every((figures) => figures.counted);
  const longest = most(rows, (figures) => figures.max_exec_time ?? 0);
  rows.forEach((figures) => figures.share = ratio(figures.total_exec_time, overall.total_exec_time));
  return {
    ...overall,
    ...span,
    p50_exec_time: overall.p50_exec_time && Math.min(longest, overall.p50_exec_time),
    p99_exec_time: overall.p99_exec_time && Math.min(longest, overall.p99_exec_time),
    steps,
    length_ms: lengthMs,
    exact,
    calls_per_second: ratio(overall.calls, lengthMs / 1000),
    statements: rows,
    endpoints: senders,
    figuresOf: new Map([...rows, ...senders].map((figures) => [figures.row ?? figures.endpoint, figures])),
  };
}

function wholePeriod() {
  // The others are there for the steps of an earlier run.
  const ran = (item) => item.calls > 0 || item.plans > 0 || item.requests > 0 || item.statements > 0 || item.errors > 0
    || WORK.some((work) => spentOn(work, item) > 0);
  return periodOf(report.run, report.steps.filter((step) => overlap(step, report.run) > 0), view.clock_ms,
    statements.filter(ran).map((row) => statementFigures(row, [row], false)),
    endpoints.filter(ran).map((endpoint) => endpointFigures(endpoint, [endpoint], false)));
}

/** Of the steps that overlap the span, and so of up to a step more at each end. */
function summedPeriod(asked) {
  const steps = report.steps.filter((step) => overlap(step.slot, asked) > 0);
  const span = steps.length > 0 ? {from: steps[0].from, to: steps.at(-1).to} : asked;
  return {
    ...periodOf(span, steps, sum(steps, (step) => step.keptMs),
      summed(steps, "statements", rowsByKey, statementFigures), summed(steps, "endpoints", endpointsByName, endpointFigures)),
    asked,
  };
}

/** Shows a report: all of it, or the sum of its steps in a span. */
function usePeriod(next, span) {
  useReport(next);
  wholeRun = report.wholeRun ??= wholePeriod();
  period = span ? summedPeriod(span) : wholeRun;
}

const inPeriod = (iso) => period === wholeRun || Date.parse(iso) >= period.from && Date.parse(iso) <= period.to;

/** Marks what the steps do not keep, while the page shows some of them. */
const wholeRunMark = () => period !== wholeRun && badge("whole run", "busy", "The steps of the chart do not keep this");

/** For a row that the period has no figures for. */
function whyAbsent(list, key, idleWords) {
  const mayHaveRun = period !== wholeRun && period.steps.some((step) => mayHide(step, list, key));
  return mayHaveRun ? "It is not among the heaviest of this period, which are all that its minutes name." : idleWords;
}

/** What the period lacks of the time that was asked for. */
function coverageWarnings() {
  if (period === wholeRun) return view.warnings;
  const asked = {from: period.asked.from, to: Math.min(period.asked.to, report.run.to)};
  if (period.steps.length === 0) return [`Nothing is kept from ${spanText(period.asked)}.`];
  const missing = asked.to - asked.from - sum(period.steps, (step) => Math.min(step.keptMs, overlap(step, asked)));
  return missing < LEAST_GAP_MS ? [] : [`Not all kept: ${duration(missing)} of the ${duration(asked.to - asked.from)} asked for is missing.`];
}
