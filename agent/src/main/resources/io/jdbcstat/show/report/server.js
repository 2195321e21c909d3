// What the database server said, in a report made with --server. Field names are those of docs/server.md.

const {server} = snapshot;

/** The server's figures do not follow the minutes, so they stand beside those of the whole run only. */
function serverColumns() {
  return server?.statements_cover && period === wholeRun ? [
    timeColumn("Server", ({row}) => row.server?.mean_exec_time, "The mean in " + server.statements_cover),
    minor(numberColumn("Gap", ({row}) => row.server?.mean_gap_time, estimatedTime, "Our mean less the server's: mostly network and driver")),
  ] : [];
}

function serverFigures(row) {
  const figures = row.server;
  if (!figures) return el("p.note", "It has no match on the server.");
  const each = (field) => field in figures && decimal(per(figures[field], figures.calls));
  const share = figures.our_call_share;
  return [
    facts([
      ["Server's calls", whole(figures.calls)],
      ["Of them ours", share != null && (share > 1.005 ? ">100%" : about(row.exact, percent(share)))],
      ["Server's mean", duration(figures.mean_exec_time)],
      ["Gap to ours", figures.mean_gap_time != null && estimatedTime(figures.mean_gap_time, row)],
      ["Rows examined/call", each("rows_examined")],
      ["Calls with no index", "no_index_used" in figures && percent(per(figures.no_index_used, figures.calls))],
      ["Blocks read/call", each("shared_blks_read")],
      ["Blocks hit/call", each("shared_blks_hit")],
      ["Temporary blocks/call", each("temp_blks_written")],
      ["WAL bytes/call", each("wal_bytes")],
    ]),
    el("p.note", `From ${server.statements_cover}.`),
  ];
}

const codeLines = (lines) => el("pre", {tabindex: 0}, lines.map((line) => el("div", el("code", line))));

function planOf(plan) {
  return plan.refusal ? el("p.note", "No plan: " + plan.refusal) : [
    plan.cautions.map((caution) => el("p.warning", caution)),
    codeLines(plan.lines),
    plan.notes.map((note) => el("p", note)),
    el("p.note", "This is the generic plan, made with no value known. With real values the server may choose another."),
  ];
}

/** Under a statement, which needs no naming, `row` is that. */
function adviceCard(advice, row = null) {
  const ITEMS_NAMED = 5;
  return el("article.finding",
    el("header", el("h3", advice.title),
      el("span.weight", el("b", duration(advice.request_time)), " in users' requests, ", duration(advice.total_time), " in all")),
    el("div.tags", badge(advice.proven ? "proven" : "unproven"),
      advice.endpoints.slice(0, ITEMS_NAMED).map(endpointLink), advice.call_sites.slice(0, ITEMS_NAMED).map((site) => frame(site))),
    advice.queryids.filter((queryid) => queryid !== row?.queryid).map((queryid) => statementLink({queryid})),
    advice.ddl && codeLines(advice.ddl.split("\n")),
    el("p", advice.message));
}

/** The server's advice stands before the findings, in its own order. */
function adviceCards() {
  const notJudged = server?.not_judged ?? [];
  return [
    server?.advice?.length > 0 && el("div.findings", server.advice.map((advice) => adviceCard(advice))),
    notJudged.length > 0 && fold(`${plural(notJudged.length, "statement")} could not be judged for an index`, () =>
      notJudged.map(({queryid, reason}) => [statementLink({queryid}), el("p.note", reason)])),
  ];
}

function serverParts(row) {
  const advice = server?.advice?.filter(({queryids}) => queryids.includes(row.queryid)) ?? [];
  return [
    advice.length > 0 && part("Advice", el("div.findings", advice.map((each) => adviceCard(each, row)))),
    server?.statements_cover && part("On the server", serverFigures(row)),
    row.server_plan && part("Plan", planOf(row.server_plan)),
  ];
}

/** What the server says of one of our connections. An idle one always waits for its client, which says nothing. */
function serverRemark(open) {
  const blockers = open.blocked_by?.map((blocker) => blocker.server_pid) ?? [];
  return open.server_state && [
    "server: " + open.server_state,
    open.server_state === "active" && open.server_wait && "waits for " + open.server_wait,
    blockers.length > 0 && "blocked",
    server.blocking.some((root) => root.server_pid === open.server_pid) && "blocks others as pid " + open.server_pid,
  ].filter(Boolean).join(", ");
}

function partyLines(party, others = 0) {
  const client = [party.user && "user " + party.user, party.application_name && "application " + party.application_name,
    party.client_addr && "from " + party.client_addr];
  return [
    el("div.tags",
      stateBadge(party.server_state ?? "state unknown"), party.age != null && el("span", "for " + duration(party.age)),
      party.behind != null && el("span", `pid ${party.server_pid}${others > 0 ? ` and ${whole(others)} more` : ""}, behind pid ${party.behind}`),
      el("span", party.ours ? "Ours: thread " + (party.thread ?? UNKNOWN) : ["A client", ...client].filter(Boolean).join(", ")),
      endpointLink(party.endpoint)),
    party.query && el("pre", {tabindex: 0}, sql(party.query)),
    party.site && el("code", party.site),
  ];
}

/** Those that wait for this pid, each before its own waiters. Like ones that block nobody stand together. */
function waiterLines(pid, waiters) {
  const blocks = (waiter) => waiters.some((other) => other.behind === waiter.server_pid);
  const alike = Map.groupBy(waiters.filter((waiter) => waiter.behind === pid), (waiter) =>
    blocks(waiter) ? waiter.server_pid : JSON.stringify([waiter.query, waiter.ours, waiter.endpoint]));
  return [...alike.values()].map(([first, ...rest]) => [partyLines(first, rest.length), waiterLines(first.server_pid, waiters)]);
}

/** One card for each connection that is at the root of a chain of lock waits. */
function blockingCards() {
  return server?.blocking.map((root) => el("article.finding",
    el("h3", `${root.deadlock ? "Deadlock" : "Blocked"}: ${plural(root.waiters.length, "connection")} behind server pid ${root.server_pid}`),
    partyLines(root),
    waiterLines(root.server_pid, root.waiters)));
}

/** A waiter stands in the chain of each holder of a shared lock, and counts once. */
function serverTroubles() {
  const blocked = distinct((server?.blocking ?? []).flatMap((root) => root.waiters.map((waiter) => waiter.server_pid))).length;
  return blocked > 0 && [sectionLink("activity", plural(blocked, "connection") + " blocked by a lock"), " on the server. "];
}
