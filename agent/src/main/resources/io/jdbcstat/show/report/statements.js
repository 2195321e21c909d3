// The table of statements.

const STAND_INS = new Map([
  ["<other>", "The rows that were evicted to keep the table at its max"],
  ["<unknown>", "Statements whose text was not seen, such as those prepared before an attach"],
]);

function callsOf(figures) {
  if (figures.exact || figures.partial) return estimatedCount(figures.calls, figures);
  return el("span.estimate", {title: "Estimated from a sample, with its 95% interval where that is known"},
    "≈" + count(figures.calls), figures.calls_error > 0 && el("small", " ±" + count(Math.ceil(figures.calls_error))));
}

/** A share is as uncertain as the sum that it is a share of. */
const shareOf = (share, {partial}) => bounded({exact: period.exact || !share, partial}, percent(share));

const costliest = (items) => items.reduce((a, b) => b.total_exec_time > a.total_exec_time ? b : a, items[0]);

function statementCell({row}) {
  const sites = row.call_sites.filter((site) => site.frame !== "<other>");
  const senders = row.endpoints.filter((sent) => sent.endpoint.kind !== "none");
  const others = (items) => items.length > 1 && el("span.note", ` +${items.length - 1}`);
  return [
    statementLink(row),
    el("div.tags",
      STAND_INS.has(row.query) && el("span.note", STAND_INS.get(row.query)),
      sites.length > 0 && el("span", frame(costliest(sites).frame), others(sites)),
      senders.length > 0 && el("span", endpointLink(costliest(senders).endpoint.name), others(senders)),
      keyBadges(row),
      row.server_plan?.notes.some((note) => note.startsWith("Sequential scan")) && badge("Sequential scan", "warn"),
      findingBadges(row)),
  ];
}

function searchWords({row}) {
  const frames = distinct(row.call_sites.flatMap((site) => [site.frame, ...site.stacks.flatMap(pathFrames)]));
  return [
    row.query, shortSql(row.queryid), row.queryid, row.db, row.user, ...frames, ...frames.map(shortFrame),
    ...row.endpoints.map((sent) => sent.endpoint.name), ...Object.keys(row.errors_by_sqlstate),
    ...row.findings.flatMap((finding) => [finding.kind, findingTitle(finding)]),
  ];
}

function statementsSection() {
  if (statements.length === 0) {
    return section("statements", "Statements", null, el("div.card.empty", el("h3", "No statement was recorded"), el("p", whyEmpty())));
  }
  const unplaced = period.statements.filter(({row}) => row.call_sites.length === 0).length;
  return section("statements", "Statements",
    period.statements.some((figures) => !figures.exact && !figures.partial) && "≈ marks an estimate; ± is the 95% interval of a sampled row.",
    searchable("Search SQL, code, endpoint or SQLSTATE  ( / )", searchWords, {
      label: "Statements",
      rows: period.statements,
      sortBy: "Total",
      firstRows: 25,
      hrefOf: ({row}) => statementHref(row),
      empty: "No statement ran in this period.",
      noMatch: "No statement matches.",
      columns: [
        wideColumn("Statement", ({row}) => shortSql(row.queryid), statementCell),
        shareColumn("Share", "share", "Of all execute time", shareOf),
        numberColumn("Total", "total_exec_time", estimatedTotal, "Time inside the execute call, also of calls that have not ended"),
        numberColumn("Calls", "calls", (_, figures) => callsOf(figures)),
        numberColumn("Mean", "mean_exec_time", estimatedTime, "Of the calls that have ended"),
        ...serverColumns(),
        ifKnownIn(period.statements, numberColumn("p99", "p99_exec_time", percentileTime)),
        ifKnownIn(period.statements, minor(numberColumn("Max", "max_exec_time", maxTime))),
        minor(numberColumn("Fetch", "total_fetch_time", alwaysEstimated(duration), "Time inside ResultSet.next")),
        minor(numberColumn("Rows/call", "rows_per_call", marked(decimal))),
        numberColumn("Errors", "errors", failures),
        trendColumn("statements", ({row}) => keyOf(row), "calls", "total_exec_time"),
      ],
    }, unplaced > 0 && `A search for code misses ${plural(unplaced, "statement")} with no call site.`));
}

function whyEmpty() {
  if (isHistory()) return "None ran in the part of this period that is kept.";
  if (Number(info.sample_rate) === 0) return "sample_rate is 0, which records nothing. Set it to auto.";
  if (info.track === "none") return "track is none, which records nothing. Set it to top.";
  if (info.drivers.length === 0) return "No JDBC driver has been loaded in this JVM yet.";
  if (!info.drivers.some((driver) => driver.instrumented)) {
    return "No JDBC driver is instrumented. The section Agent gives the reason for each that was skipped.";
  }
  const chance = Number(info.sample_rate) < 1 ? `, or none was drawn at sample_rate ${info.sample_rate}` : "";
  return `A driver is instrumented, but no statement has ended since ${instant(info.stats_reset)}${chance}.`
    + " The settings ignore and track_utility also keep statements out.";
}
