// The table of endpoints, and the detail of one.

const ENDPOINT_NOTES = new Map([
  ["none", "What ran outside any request: at start-up, or on a thread that runs no executor's task"],
  ["other", "The endpoints that were past the bound"],
]);

/** Of the average request, and so of what has ended; of all the time where there is no request. */
function requestParts(figures) {
  const times = figures.requests > 0 ? figures.ended : figures;
  return [
    ...[POOL_WAIT, EXECUTE, FETCH, COMMIT].map((work) => ({...work, ms: times[work.field], estimate: work.sampled || !figures.exact})),
    {label: "The rest", tone: "rest", ms: figures.total_rest_time, estimate: true},
  ].map((each) => ({...each, ms: each.ms / (figures.requests || 1)}));
}

/** An estimate, or a request that is still under way, may put a mean above the most that any request had. */
const upToMost = (mean, most, otherwise) => most > 0 && mean > most * 1.001 ? "≈" + decimal(most) : otherwise;

const statementsEach = (mean, figures) => upToMost(mean, figures.max_statements, about(!figures.partial, decimal(mean)));

function endpointCell({endpoint}) {
  return [
    endpointLink(endpoint.name),
    el("span.tags",
      endpoint.kind === "none" ? el("span.note", "outside any request") : endpoint.kind !== "http" && badge(endpoint.kind),
      findingBadges(endpoint)),
  ];
}

function endpointsSection() {
  if (endpoints.every((endpoint) => endpoint.kind === "none")) {
    return statements.length > 0 && !isHistory() && section("endpoints", "Endpoints",
      "No request was seen. The setting entry_points names methods whose runs count as requests.");
  }
  const restShare = (figures) => per(figures.total_rest_time, figures.total_request_time);
  return section("endpoints", "Endpoints", legend(requestParts({})),
    searchable("Search endpoints", ({endpoint}) => [endpoint.name, endpoint.kind, ...endpoint.findings.map(findingTitle)], {
      label: "Endpoints",
      rows: period.endpoints,
      sortBy: "Database time",
      firstRows: 8,
      hrefOf: ({endpoint}) => endpointHref(endpoint),
      empty: "No request ran in this period.",
      noMatch: "No endpoint matches.",
      columns: [
        wideColumn("Endpoint", (figures) => figures.name, endpointCell),
        numberColumn("Requests", (figures) => figures.requests || null, countedInFull),
        numberColumn("Statements each", "statements_per_request", statementsEach, "Executions in a request, on average"),
        // What is no request, which is mostly the start-up, sorts last.
        numberColumn("Database time", (figures) => figures.endpoint.kind === "none" ? null : figures.total_sql_time,
          (_, figures) => estimatedTotal(figures.total_sql_time, figures), "Pool wait, execute, fetch and commit, in all its requests"),
        period.endpoints.some((figures) => figures.idle_in_transaction_time > 0)
          && numberColumn("Idle", "idle_in_transaction_time", alwaysEstimated(duration), "Idle in a transaction, in all its requests"),
        numberColumn("Mean", "mean_request_time", estimatedTime, "Of a request, from entry to exit"),
        ifKnownIn(period.endpoints, minor(numberColumn("p99", "p99_request_time", estimatedTime))),
        {
          ...numberColumn("Where its time goes", (figures) => 1 - restShare(figures), (_, figures) => stripes(requestParts(figures)),
            "Sorts by the share of SQL"),
          kind: "number.chart",
        },
        numberColumn("Errors", "errors", failures, "Statements that failed"),
        trendColumn("endpoints", (figures) => figures.name, "requests", "total_request_time"),
      ],
    }));
}

function endpointDetail(endpoint) {
  const figures = period.figuresOf.get(endpoint);
  return [
    el("p.name", endpoint.name, " ", ENDPOINT_NOTES.has(endpoint.kind) ? el("span.note", ENDPOINT_NOTES.get(endpoint.kind)) : badge(endpoint.kind)),
    figures ? endpointFacts(figures) : el("p.warning", whyAbsent("endpoints", endpoint.name, "It had no request in this period.")),
    figures && part(figures.requests > 0 ? "The average request" : "Its time", splitBar(requestParts(figures))),
    endpointTrends(endpoint),
    wholeRunDivider("findings or example requests"),
    findingCards(endpoint),
    part("Its statements", sentTable(endpoint)),
    exampleRequests(endpoint),
    byJvm("endpoints", (gained) => gained.name === endpoint.name, [
      numberColumn("Requests", "requests", count),
      numberColumn("Statements each", (gained) => per(gained.statements, gained.requests), decimal),
      timeColumn("Mean", (gained) => per(gained.total_request_time, gained.requests)),
    ]),
  ];
}

function endpointFacts(figures) {
  const {requests} = figures;
  const time = (ms) => ms != null && estimatedTime(ms, figures);
  return facts([
    ["Requests", requests > 0 && countedInFull(requests, figures)],
    ["Statements each", requests > 0 && statementsEach(figures.statements_per_request, figures)],
    ["Most in one", figures.max_statements > 0 && marked(whole)(figures.max_statements, figures)],
    ["Mean", time(figures.mean_request_time)],
    ["p50", time(figures.p50_request_time)],
    ["p99", time(figures.p99_request_time)],
    ["Max", figures.max_request_time != null && maxTime(figures.max_request_time, figures)],
    ["Statements", countedInFull(figures.statements, figures)],
    ["Transactions", countedInFull(figures.transactions, figures)],
    ["Rows", estimatedCount(figures.rows, figures)],
    ["Idle in transaction", figures.idle_in_transaction_time > 0 && alwaysEstimated(duration)(figures.idle_in_transaction_time, figures)],
    ["Errors", failures(figures.errors, figures)],
  ]);
}

/** All of an endpoint's statements are counted, and each one's may be sampled. So those are fitted to add up, as in SentCalls. */
const fittedCalls = (sent, endpoint) =>
  endpoint.exact ? sent.calls : endpoint.statements * ratio(sent.calls, sum(endpoint.by_statement, (each) => each.calls));

/** The columns of what an endpoint sent of one statement, for the details of both. `callsOf` adds up to the detail's own count. */
function sentColumns(endpointOf, callsOf, allTime) {
  const sampled = (format) => (value, sent) => marked(format)(value, endpointOf(sent));
  const eachRequest = (sent) => per(fittedCalls(sent, endpointOf(sent)), endpointOf(sent).requests);
  const shown = (mean, sent) => upToMost(mean, sent.max_calls, sampled(decimal)(mean, sent));
  return [
    numberColumn("Each request", eachRequest, shown, "Its calls in a request, on average"),
    numberColumn("Most in one", (sent) => sent.max_calls || null, sampled(count)),
    numberColumn("Calls", callsOf, sampled(count)),
    numberColumn("Rows/call", (sent) => per(sent.rows, sent.calls), sampled(decimal)),
    shareColumn("Execute time", (sent) => ratio(sent.total_exec_time, allTime), null, sampled(percent)),
  ];
}

function sentTable(endpoint) {
  const sites = (sent) => [sent.call_site, ...(sent.other_call_sites ?? [])].map((site) => frame(site));
  const cell = (sent) => [statementLink(sent), el("div.tags", ...sites(sent), sent.thread && badge("thread " + sent.thread), keyBadges(sent))];
  return table({
    label: "Statements of the endpoint",
    rows: endpoint.by_statement,
    sortBy: "Execute time",
    empty: endpoint.statements > 0 ? "Which statements it sent was not kept." : isHistory() || period === wholeRun ? "It sent no SQL." : "It sent no SQL in this run.",
    columns: [
      wideColumn("Statement", (sent) => shortSql(sent.queryid), cell),
      ...sentColumns(() => endpoint, (sent) => fittedCalls(sent, endpoint),
        sum(endpoint.by_statement, (sent) => sent.toplevel ? sent.total_exec_time : 0)),
    ],
  });
}
