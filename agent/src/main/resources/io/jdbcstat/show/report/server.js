// What PostgreSQL said, in a report made with --server. Field names are those of docs/server.md.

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
  if (!figures) return el("p.note", "It has no match in pg_stat_statements.");
  const each = (field) => decimal(per(figures[field], figures.calls));
  const share = figures.our_call_share;
  return [
    facts([
      ["Server's calls", whole(figures.calls)],
      ["Of them ours", share != null && (share > 1.005 ? ">100%" : about(row.exact, percent(share)))],
      ["Server's mean", duration(figures.mean_exec_time)],
      ["Gap to ours", figures.mean_gap_time != null && estimatedTime(figures.mean_gap_time, row)],
      ["Blocks read/call", each("shared_blks_read")],
      ["Blocks hit/call", each("shared_blks_hit")],
      ["Temporary blocks/call", each("temp_blks_written")],
      ["WAL bytes/call", each("wal_bytes")],
    ]),
    el("p.note", `From ${server.statements_cover}.`),
  ];
}

function planOf(plan) {
  return plan.refusal ? el("p.note", "No plan: " + plan.refusal) : [
    plan.notes.map((note) => el("p.warning", note)),
    el("pre", {tabindex: 0}, plan.lines.map((line) => el("div", el("code", line)))),
    el("p.note", "This is the generic plan, made with no value known. With real values the server may choose another."),
  ];
}

function serverParts(row) {
  return [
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

/** One card for each connection that is at the root of a chain of lock waits. */
function blockingCards() {
  return server?.blocking.map((root) => {
    const client = [root.user && "user " + root.user, root.application_name && "application " + root.application_name,
      root.client_addr && "from " + root.client_addr];
    return el("article.finding",
      el("h3", `${root.deadlock ? "Deadlock" : "Blocked"}: ${plural(root.waiters.length, "connection")} behind server pid ${root.server_pid}`),
      el("div.tags",
        stateBadge(root.server_state ?? "state unknown"), root.age != null && el("span", "for " + duration(root.age)),
        el("span", root.ours ? "Ours: thread " + (root.thread ?? UNKNOWN) : ["A client", ...client].filter(Boolean).join(", ")),
        endpointLink(root.endpoint)),
      root.query && el("pre", {tabindex: 0}, sql(root.query)),
      root.site && el("code", root.site));
  });
}

function serverTroubles() {
  const blocked = sum(server?.blocking ?? [], (root) => root.waiters.length);
  return blocked > 0 && [sectionLink("activity", plural(blocked, "connection") + " blocked by a lock"), " on the server. "];
}
