// The first screen: what was watched, what is wrong now, and the totals.

function subject() {
  const labels = distinct(sources.map((source) => source.info.label).filter(Boolean)).sort();
  if (sources.length === 0) return info.label || jvmName(info);
  return [labels.length <= 3 && labels.join(", "), plural(sources.length, "JVM")].filter(Boolean).join(": ");
}

function overviewHeading() {
  const lacking = [readAddress().unreadable && "The address has a period that cannot be read, so this is all there is.", ...coverageWarnings()];
  return [
    el("h1", subject()),
    el("p.note", [
      `${duration(period.length_ms)} until ${instant(isoOf(period.to))}`,
      databases.length > 2 ? plural(databases.length, "database") : databases.join(", "),
      "sample rate " + info.sample_rate,
    ].filter(Boolean).join("  ·  ")),
    lacking.filter(Boolean).map((line) => el("p.warning", line)),
    view.counted_twice && el("p.warning.bad", "A JVM was merged into this twice, so the totals are too high. Merge the snapshots again."),
    troubles(),
    losses(),
  ];
}

/** Where the chart shows other time than the tables, this says which they are of. */
function periodCaption() {
  const drawn = chartSpan();
  const differs = Math.abs(drawn.from - period.from) + Math.abs(drawn.to - period.to) > 1000;
  return (isChosen() || differs) && el("p.caption", el("b", isChosen() || isHistory() ? "The period" : "The whole run"), " ", spanText(period),
    el("span.note", [...period.statements, ...period.endpoints].some(({partial}) => partial)
      ? "≥ marks a lower bound: older minutes name only their heaviest rows, and have the rest in <other>."
      : "The totals and tables are of this time, unless they are marked."));
}

function overviewTotals() {
  return statements.length > 0 && el("div.card", periodCaption(), tiles(), overallTrends());
}

function tiles() {
  const {exact, calls, errors} = period;
  const requests = sum(period.endpoints, (figures) => figures.requests);
  const sent = sum(period.endpoints, (figures) => figures.requests > 0 ? figures.statements : 0);
  // The steps keep no pools.
  const failedBorrows = period === wholeRun ? sum(snapshot.pools, (pool) => pool.failures) : 0;
  const tile = (name, value, note, alarming) =>
    el("div", el("dt", name), el(alarming ? "dd.failed" : "dd", value), el("dd.note", note));
  return el("dl.tiles",
    requests > 0 && tile("Requests", count(requests), decimal(sent / requests) + (sent === requests ? " statement each" : " statements each")),
    tile("Calls", about(exact, count(calls)), about(exact, decimal(period.calls_per_second)) + " a second"),
    tile("Execute time", estimatedTime(period.total_exec_time, period), "in " + plural(period.statements.length, "statement")),
    period.p99_exec_time != null
      && tile("p99 of a call", percentileTime(period.p99_exec_time, period), "median " + percentileTime(period.p50_exec_time, period)),
    tile("Errors", count(errors), about(exact || !errors, percent(Math.min(1, ratio(errors, calls)))) + " of calls", errors > 0),
    failedBorrows > 0 && tile("Failed borrows", count(failedBorrows), "before any statement", true),
    tile("Rows", about(exact, count(period.rows)), marked(decimal)(per(period.rows, calls), period) + " a call"));
}

function losses() {
  const lost = [
    info.dropped > 0 && `${plural(info.dropped, "execution")} met a full queue and are in no figure here.`,
    info.agent_errors > 0 && `The agent had ${plural(info.agent_errors, "fault")} of its own; see the JVM's stderr.`,
    view.left_out,
    ...server?.problems ?? [],
  ].filter(Boolean);
  return lost.length > 0 && el("p.warning", lost.join(" "));
}
