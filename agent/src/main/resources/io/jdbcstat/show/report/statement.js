// The detail of one statement: first what the period holds, then what is kept for the whole run only.

function statementDetail(row) {
  const figures = period.figuresOf.get(row);
  const twins = rowsById.get(row.queryid).filter((other) => other !== row);
  return [
    el("pre", {tabindex: 0}, texts.get(row.queryid).lines.map((line) => el("div", sql(line)))),
    el("div.tags",
      el("code", row.queryid), row.db !== "" && badge(row.db), row.user != null && badge("user " + row.user),
      !row.toplevel && badge("nested in another statement"),
      twins.length > 0 && fold(`${plural(twins.length, "other row")} with this text`, () =>
        twins.map((twin) => el("a.tags", {href: statementHref(twin)}, "Row of ", keyBadges(twin))))),
    figures ? statementFacts(figures) : el("p.warning", whyAbsent("statements", keyOf(row), "It did not run in this period.")),
    figures && histogram(figures),
    statementTrends(row),
    wholeRunDivider("findings, stacks or slow executions"),
    findingCards(row),
    part("Call sites", row.call_sites.length > 0 ? callSitesTable(row) : el("p.note", row.calls > 0 ? "No stack was sampled for it." : "No call of it has ended in this run.")),
    row.endpoints.length > 0 && part("Endpoints", sendersTable(row)),
    serverParts(row),
    byJvm("statements", (gained) => rowOf(gained) === row, [
      numberColumn("Calls", "calls", (calls, gained) => about(isCounted(gained), count(calls))),
      numberColumn("Mean", (gained) => per(gained.total_exec_time, gained.calls), (ms, gained) => about(isCounted(gained), duration(ms))),
      numberColumn("Rows/call", (gained) => per(gained.rows, gained.calls), (rows, gained) => about(isCounted(gained), decimal(rows))),
      numberColumn("Errors", "errors", failures),
    ]),
    row.errors > 0 && part("Errors", errorsTable(row)),
    row.slow_examples.length > 0 && part("Slowest executions", slowTable(row.slow_examples)),
    row.calls > 0 && part("Where its time goes", timeSplit(row)),
    row.calls > 0 && !isHistory() && facts([
      ["Recorded executions", !row.exact && whole(row.samples)],
      ["Min", estimatedTime(row.min_exec_time, row)],
      ["Std. deviation", estimatedTime(row.stddev_exec_time, row)],
      ["Idle in transaction after it", row.idle_in_transaction_time > 0 && "≈" + duration(row.idle_in_transaction_time)],
      ["Batch entries", row.batch_entries > 0 && about(row.exact, whole(row.batch_entries))],
      ["Prepares", row.plans > 0 && `${whole(row.plans)} in ${duration(row.total_plan_time)}`],
      ["Counted since", instant(row.stats_since)],
      ["Min and max since", row.minmax_stats_since !== row.stats_since && instant(row.minmax_stats_since)],
      ["Last seen", instant(row.last_seen)],
    ]),
  ];
}

/** The same figures as its row in the table. */
function statementFacts(figures) {
  return facts([
    ["Calls", callsOf(figures)],
    ["Total", `${estimatedTotal(figures.total_exec_time, figures)} (${shareOf(figures.share, figures)})`],
    ["Mean", estimatedTime(figures.mean_exec_time, figures)],
    ["p99", percentileTime(figures.p99_exec_time, figures)],
    ["Max", maxTime(figures.max_exec_time, figures)],
    ["Fetch", alwaysEstimated(duration)(figures.total_fetch_time, figures)],
    ["Rows", estimatedCount(figures.rows, figures)],
    ["Rows/call", marked(decimal)(figures.rows_per_call, figures)],
    ["Errors", failures(figures.errors, figures)],
  ]);
}

/** Measured times give the size of execute and fetch. The wait profile's looks only divide them, or add to them. */
function timeSplit(row) {
  const {executing, blocked_in_jvm: blocked, fetching} = row.wait_profile;
  const cpu = Math.min(row.total_exec_time, row.total_cpu_time ?? 0);
  const inJvm = Math.min(row.total_exec_time - cpu, row.total_exec_time * ratio(blocked, blocked + executing));
  return shareBar([
    {label: "Execute, on the client's CPU", tone: "commit", ms: cpu},
    {label: "Execute, blocked in the JVM", tone: "wait", ms: inJvm},
    {label: row.total_cpu_time == null ? "Execute" : "Execute, waiting", tone: "execute", ms: row.total_exec_time - cpu - inJvm},
    {label: "Fetch", tone: "fetch", ms: row.total_fetch_time},
    {label: "The application, between rows", tone: "rest", ms: Math.max(0, fetching - row.total_fetch_time)},
    {label: "Idle in transaction after it", tone: "idle", ms: row.idle_in_transaction_time},
  ]);
}

/** The classes of the SQL standard that applications meet. */
const SQLSTATE_CLASSES = new Map([
  ["08", "connection"], ["0A", "feature not supported"], ["21", "cardinality"], ["22", "data"],
  ["23", "integrity constraint"], ["24", "cursor state"], ["25", "transaction state"], ["28", "authorisation"],
  ["40", "transaction rolled back"], ["42", "syntax or access rule"],
]);

function errorsTable(row) {
  const named = ({state}) => [el("code", state), " ", SQLSTATE_CLASSES.get(state.slice(0, 2))];
  return table({
    label: "Errors",
    rows: Object.entries(row.errors_by_sqlstate).map(([state, errors]) => ({state, errors})),
    sortBy: "Errors",
    columns: [
      wideColumn("SQLSTATE", ({state}) => state, named),
      numberColumn("Errors", "errors", failures),
      numberColumn("Of calls", ({errors}) => Math.min(1, ratio(errors, row.calls)), (share) => marked(percent)(share, row)),
    ],
  });
}

/** Sites are estimated from stacks, so they are shown as shares, which cannot disagree with the row's own counts. */
function callSitesTable(row) {
  const siteShare = (field) => (site) => ratio(site[field], Math.max(row[field], sum(row.call_sites, (each) => each[field])));
  return table({
    label: "Call sites",
    rows: row.call_sites,
    sortBy: "Execute time",
    columns: [
      wideColumn("Line", (site) => site.frame, (site) => [siteName(site), paths(site, "total_exec_time")]),
      samplesColumn(),
      numberColumn("Calls", siteShare("calls"), alwaysEstimated(percent)),
      row.idle_in_transaction_time > 0 && numberColumn("Idle after", siteShare("idle_in_transaction_time"), alwaysEstimated(percent)),
      numberColumn("Execute time", siteShare("total_exec_time"), alwaysEstimated(percent)),
    ],
  });
}

function sendersTable(row) {
  const cell = (sent) => [endpointLink(sent.endpoint.name), el("div.tags", frame(sent.call_site))];
  return table({
    label: "Endpoints of the statement",
    rows: row.endpoints,
    sortBy: "Execute time",
    firstRows: 5,
    columns: [
      wideColumn("Endpoint", (sent) => sent.endpoint.name, cell),
      ...sentColumns((sent) => sent.endpoint, (sent) => sent.calls, sum(row.endpoints, (sent) => sent.total_exec_time)),
    ],
  });
}

function slowTable(examples) {
  return table({
    label: "Slowest executions",
    rows: examples,
    sortBy: "Time",
    columns: [
      wideColumn("Thread and stack", (example) => example.thread,
        (example) => [stack(example.thread, example.stack), el("div.tags", endpointLink(example.endpoint))]),
      textColumn("Ended", (example) => instant(example.at)),
      examples.some((example) => example.sqlstate) && textColumn("SQLSTATE", (example) => example.sqlstate),
      timeColumn("Time", "exec_time"),
    ],
  });
}
