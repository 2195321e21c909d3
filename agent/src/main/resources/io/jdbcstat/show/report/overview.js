// The first screen: what was watched, what is wrong now, and the totals.

function subject() {
  const labels = distinct(sources.map((source) => source.info.label).filter(Boolean)).sort();
  if (sources.length === 0) return info.label || jvmName(info);
  return [labels.length <= 3 && labels.join(", "), plural(sources.length, "JVM")].filter(Boolean).join(": ");
}

function overview() {
  return el("div.overview",
    el("h1", subject()),
    el("p.note", [
      `${duration(period.length_ms)} until ${instant(info.taken_at)}`,
      databases.length > 2 ? plural(databases.length, "database") : databases.join(", "),
      "sample rate " + info.sample_rate,
    ].filter(Boolean).join("  ·  ")),
    view.counted_twice && el("p.warning.bad", "A JVM was merged into this twice, so the totals are too high. Merge the snapshots again."),
    troubles(),
    losses(),
    statements.length > 0 && el("div.card",
      tiles(),
      period === wholeRun && wholeWait(),
      hasTrend && statementTrends((minute) => minute)));
}

function tiles() {
  const {exact, calls, errors} = period;
  const requests = sum(period.endpoints, (figures) => figures.requests);
  const sent = sum(period.endpoints, (figures) => figures.requests > 0 ? figures.statements : 0);
  const tile = (name, value, note, alarming) =>
    el("div", el("dt", name), el(alarming ? "dd.failed" : "dd", value), el("dd.note", note));
  return el("dl.tiles",
    requests > 0 && tile("Requests", count(requests), decimal(sent / requests) + " statements each"),
    tile("Calls", about(exact, count(calls)), about(exact, decimal(period.calls_per_second)) + " a second"),
    tile("Execute time", estimatedTime(period.total_exec_time, period), "in " + plural(period.statements.length, "statement")),
    period.p99_exec_time != null
      && tile("p99 of a call", estimatedTime(period.p99_exec_time, period), "median " + duration(period.p50_exec_time)),
    tile("Errors", count(errors), percent(ratio(errors, calls)) + " of calls", errors > 0),
    tile("Rows", about(exact, count(period.rows)), decimal(ratio(period.rows, calls)) + " a call"));
}

/** The minutes keep neither pools nor transactions, so only the whole run has this split. */
function wholeWait() {
  const {pools, transactions} = snapshot;
  const idle = sum(statements, (row) => row.toplevel ? row.idle_in_transaction_time : 0);
  const ending = sum(transactions, (db) => db.total_commit_time + db.total_rollback_time);
  return splitBar([
    {label: "Pool wait", tone: "wait", ms: sum(pools, (pool) => pool.total_wait_time), estimate: pools.some((pool) => !pool.exact)},
    {label: "Execute", tone: "execute", ms: wholeRun.total_exec_time, estimate: !wholeRun.exact},
    {label: "Fetch", tone: "fetch", ms: wholeRun.total_fetch_time, estimate: true},
    {label: "Commit and rollback", tone: "commit", ms: ending, estimate: transactions.some((db) => !db.exact)},
    {label: "Idle in transaction", tone: "idle", ms: idle, estimate: true},
  ]);
}

/** What has not ended is in no total, so it is said first. */
function troubles() {
  const LONG_MS = 1000;
  const lasting = (state, noun, words) => {
    const some = snapshot.activity.filter((open) => open.state === state && open.age >= LONG_MS);
    return some.length > 0
      && [sectionLink("activity", `${plural(some.length, noun)} ${words}`), `, for up to ${duration(most(some, (open) => open.age))}. `];
  };
  const timeouts = sum(snapshot.pools, (pool) => pool.timeouts);
  const timeout = snapshot.last_borrow_timeout;
  const said = [
    serverTroubles(),
    lasting("waiting for connection", "thread", "waiting for a connection"),
    lasting("executing", "statement", "still running"),
    lasting("idle in transaction", "transaction", "open and idle"),
    timeout && inPeriod(timeout.at)
      && [sectionLink("timeout", plural(timeouts, "pool timeout")), ` in the whole run, the last at ${instant(timeout.at)}.`],
  ].filter(Boolean);
  return said.length > 0 && el("p.warning.bad", said);
}

function losses() {
  const lost = [
    info.dropped > 0 && `${plural(info.dropped, "execution")} met a full queue and are in no figure here.`,
    info.agent_errors > 0 && `The agent had ${plural(info.agent_errors, "fault")} of its own; see the JVM's stderr.`,
    ...server?.problems ?? [],
  ].filter(Boolean);
  return lost.length > 0 && el("p.warning", lost.join(" "));
}
