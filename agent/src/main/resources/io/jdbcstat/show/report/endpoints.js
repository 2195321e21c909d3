// The table of endpoints, and the detail of one.

const ENDPOINT_NOTES = new Map([
  ["none", "What ran outside any request: at start-up, or on a thread that runs no executor's task"],
  ["other", "The endpoints that were past the bound"],
]);

/** Of the average request; of all the time where there is no request. */
function requestParts(figures) {
  const estimate = !figures.exact;
  return [
    {label: "Pool wait", tone: "wait", ms: figures.total_wait_time, estimate},
    {label: "Execute", tone: "execute", ms: figures.total_exec_time, estimate},
    {label: "Fetch", tone: "fetch", ms: figures.total_fetch_time, estimate: true},
    {label: "Commit", tone: "commit", ms: figures.total_commit_time, estimate},
    {label: "The rest", tone: "rest", ms: figures.total_rest_time, estimate: true},
  ].map((each) => ({...each, ms: each.ms / (figures.requests || 1)}));
}

function endpointCell({endpoint}) {
  return [
    endpointLink(endpoint.name),
    el("span.tags",
      endpoint.kind === "none" ? el("span.note", "outside any request") : endpoint.kind !== "http" && badge(endpoint.kind),
      findingBadges(endpoint)),
  ];
}

function endpointsSection() {
  if (!endpoints.some((endpoint) => endpoint.requests > 0)) {
    return statements.length > 0 && section("endpoints", "Endpoints",
      "No request was seen. The setting entry_points names methods whose runs count as requests.");
  }
  const restShare = (figures) => per(figures.total_rest_time, figures.total_request_time);
  return section("endpoints", "Endpoints", legend(requestParts({})),
    searchable("Search endpoints", ({endpoint}) => [endpoint.name, endpoint.kind, ...endpoint.findings.map(findingTitle)], {
      label: "Endpoints",
      rows: period.endpoints,
      sortBy: "Database time",
      firstRows: 8,
      empty: "No endpoint matches.",
      columns: [
        wideColumn("Endpoint", (figures) => figures.name, endpointCell),
        numberColumn("Requests", (figures) => figures.requests || null, count),
        numberColumn("Statements each", "statements_per_request", decimal, "Executions in a request, on average"),
        // What is no request, which is mostly the start-up, sorts last.
        numberColumn("Database time", (figures) => figures.requests > 0 ? figures.total_sql_time : null,
          (_, figures) => estimatedTime(figures.total_sql_time, figures), "Pool wait, execute, fetch and commit, in all its requests"),
        timeColumn("Mean", "mean_request_time", "Of a request, from entry to exit"),
        minor(timeColumn("p99", "p99_request_time")),
        {
          ...numberColumn("Where its time goes", (figures) => 1 - restShare(figures), (_, figures) => stripes(requestParts(figures)),
            "Sorts by the share of SQL"),
          kind: "number.chart",
        },
        numberColumn("Errors", "errors", failures, "Statements that failed"),
        trendColumn(period.endpoints, (figures) => figures.endpoint, "requests", "total_request_time"),
      ],
    }));
}

function endpointDetail(endpoint) {
  const figures = period.figuresOf.get(endpoint);
  return [
    el("p.name", endpoint.name, " ", ENDPOINT_NOTES.has(endpoint.kind) ? el("span.note", ENDPOINT_NOTES.get(endpoint.kind)) : badge(endpoint.kind)),
    figures ? endpointFacts(figures) : el("p.warning", "It had no request in this period."),
    figures && part(figures.requests > 0 ? "The average request" : "Its time", splitBar(requestParts(figures))),
    hasTrend && endpoint.requests > 0 && part("Recent minutes", endpointTrends(endpoint)),
    wholeRunDivider(),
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
  const time = (ms) => ms != null && duration(ms);
  return facts([
    ["Requests", requests > 0 && whole(requests)],
    ["Statements each", requests > 0 && decimal(figures.statements_per_request)],
    ["Most in one", figures.max_statements > 0 && whole(figures.max_statements)],
    ["Mean", time(figures.mean_request_time)],
    ["p50", time(figures.p50_request_time)],
    ["p99", time(figures.p99_request_time)],
    ["Max", time(figures.max_request_time)],
    ["Statements", whole(figures.statements)],
    ["Transactions", whole(figures.transactions)],
    ["Rows", estimatedCount(figures.rows, figures)],
    ["Errors", failures(figures.errors)],
  ]);
}

function endpointTrends(endpoint) {
  const figure = (field) => (minute) => minute.figuresOf.get(endpoint)?.[field];
  return el("div.trends",
    minuteChart("Requests a second", figure("requests_per_second"), decimal, "fetch"),
    minuteChart("Statements each", figure("statements_per_request"), decimal, "commit"),
    minuteChart("Mean time", figure("mean_request_time"), duration, "execute"));
}

/** The columns of what an endpoint sent of one statement, for the details of both. */
function sentColumns(endpointOf, allTime) {
  return [
    numberColumn("Each request", (sent) => per(sent.calls, endpointOf(sent).requests), decimal, "Its calls in a request, on average"),
    numberColumn("Most in one", (sent) => sent.max_calls || null, count),
    numberColumn("Calls", "calls", count),
    numberColumn("Rows/call", (sent) => per(sent.rows, sent.calls), decimal),
    shareColumn("Execute time", (sent) => ratio(sent.total_exec_time, allTime)),
  ];
}

function sentTable(endpoint) {
  const sites = (sent) => [sent.call_site, ...(sent.other_call_sites ?? [])].map((site) => frame(site));
  const cell = (sent) => [statementLink(sent), el("div.tags", ...sites(sent), sent.thread && badge("thread " + sent.thread), keyBadges(sent))];
  return table({
    label: "Statements of the endpoint",
    rows: endpoint.by_statement,
    sortBy: "Execute time",
    empty: "It sent no SQL.",
    columns: [
      wideColumn("Statement", (sent) => shortSql(sent.queryid), cell),
      ...sentColumns(() => endpoint, sum(endpoint.by_statement, (sent) => sent.toplevel ? sent.total_exec_time : 0)),
    ],
  });
}
