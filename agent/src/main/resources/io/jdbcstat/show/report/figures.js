// What the tables show of a statement or an endpoint, from what it gained in some steps. A row of the snapshot has the
// same fields as a gain, so the whole run is the sum of one. PeriodRow and Work have the same rules in Java.

const ADDED_FIELDS = [
  "calls", "samples", "calls_variance", "errors", "rows", "statements", "requests", "transactions", "total_request_time",
  "total_wait_time", "total_exec_time", "total_fetch_time", "total_commit_time", "idle_in_transaction_time",
  "unfinished_wait_time", "unfinished_exec_time", "unfinished_commit_time", "unfinished_idle_time",
].map((field) => [field, field + "_unrounded"]);

/** The kinds of work. Only endpoints know of waits and commits, which belong to no statement. */
const WORK = [
  {label: "Execute", tone: "execute", list: "statements", field: "total_exec_time", unfinished: "unfinished_exec_time"},
  {label: "Fetch", tone: "fetch", list: "statements", field: "total_fetch_time", sampled: true},
  {label: "Commit", tone: "commit", list: "endpoints", field: "total_commit_time", unfinished: "unfinished_commit_time"},
  {label: "Idle in transaction", tone: "idle", list: "statements", field: "idle_in_transaction_time", unfinished: "unfinished_idle_time", sampled: true},
  {label: "Pool wait", tone: "wait", list: "endpoints", field: "total_wait_time", unfinished: "unfinished_wait_time"},
];
const [EXECUTE, FETCH, COMMIT, IDLE, POOL_WAIT] = WORK;

/** Time counts when it is spent, whether or not the call has ended. A nested statement's is inside its outer one's. */
const spentOn = (work, gain) => Math.max(0, (gain[work.field] ?? 0) + (gain[work.unfinished] ?? 0));
const countedOnce = (work, gain) => gain.toplevel === false ? 0 : spentOn(work, gain);
const allSpent = (gain) => sum(WORK, (work) => countedOnce(work, gain));

/** The sums, with the times as spent; `ended` has them as they were counted. */
function totalsOf(gains) {
  const ended = {};
  for (const [field, unrounded] of ADDED_FIELDS) ended[field] = sum(gains, (gain) => gain[unrounded] ?? gain[field] ?? 0);
  const totals = {...ended, ended, gains};
  for (const work of WORK) totals[work.field] = spentOn(work, ended);
  return totals;
}

const binValue = (index) => view.first_bin_ms * view.bin_ratio ** index;

/** [index, count] in ascending order; null unless the durations of all that was counted were kept. */
function binsOf(gains, of) {
  const bins = new Map();
  for (const gain of gains) {
    const {indexes = [], counts} = gain[of + "_histogram"] ?? {};
    if (indexes.length === 0 && (gain.calls ?? gain.requests) > 0) return null;
    indexes.forEach((index, at) => bins.set(index, (bins.get(index) ?? 0) + counts[at]));
  }
  return bins.size > 0 ? [...bins].sort(([a], [b]) => a - b) : null;
}

/** The mean, percentiles and maximum of "exec" or "request". `owner` is the row or endpoint that gained them, if one. */
function durationsOf(gains, of, number, total, owner) {
  const BIN_WIDTH = 1.03;
  const name = (figure) => `${figure}_${of}_time`;
  const mean = per(total, number);
  const durations = {[name("mean")]: mean};
  const bins = binsOf(gains, of);
  if (!bins || mean == null) return durations;
  const weight = sum(bins, ([, count]) => count);
  const longest = owner?.[name("max")];
  function percentile(share) {
    let seen = 0;
    const ms = binValue((bins.find(([, count]) => (seen += count) >= share * weight) ?? bins.at(-1))[0]);
    return number <= 1 ? mean : ms > longest && ms < longest * BIN_WIDTH ? longest : ms;
  }
  const isWhole = gains[0] === owner;
  for (const [figure, share] of [["p50", 0.5], ["p95", 0.95], ["p99", 0.99], ["max", 1]]) {
    durations[name(figure)] = isWhole ? owner[name(figure)] : percentile(share);
  }
  // A bin's value can lie under all that is in it, and the extremes can have been reset.
  durations[name("max")] = Math.max(durations[name("max")], durations[name("p99")], mean);
  durations.exactMax = isWhole && !isHistory() && durations[name("max")] === longest;
  return durations;
}

/** Whether percentiles rest on every call. Those of a hot statement do not, though its sums are exact. */
const isUnsampled = ({calls, samples}) => Math.abs(calls - samples) < 0.01;

/** Whether a gain's sums are exact. A row that is inexact although its calls equal its samples has lost executions at a time unknown. */
function isCounted(gain, row = rowOf(gain)) {
  return !(gain.calls_variance > 0) && (row && !row.exact ? isUnsampled(gain) && !isUnsampled(row) : true);
}

/** `partial` says that some of what the row did may be in <other>, so that its sums are lower bounds. */
function statementFigures(row, gains, partial) {
  const Z_95 = 1.96;
  const totals = totalsOf(gains);
  const {calls, samples, ended} = totals;
  const isWhole = gains[0] === row;
  const counted = isWhole ? row.exact : isCounted(totals, row);
  const variance = Math.max(totals.calls_variance, calls * (calls / Math.max(1, samples) - 1));
  return Object.assign(totals, durationsOf(gains, "exec", calls, ended.total_exec_time, row), {
    row,
    partial,
    counted,
    exact: counted && !partial,
    sampledDurations: !isUnsampled(totals),
    calls_error: isWhole ? row.calls_error : Z_95 * Math.sqrt(variance),
    rows_per_call: per(totals.rows, calls),
  });
}

function endpointFigures(endpoint, gains, partial) {
  const totals = totalsOf(gains);
  const {requests, ended} = totals;
  const sqlTime = (of) => sum([POOL_WAIT, EXECUTE, FETCH, COMMIT], (work) => of[work.field]);
  return Object.assign(totals, durationsOf(gains, "request", requests, totals.total_request_time, endpoint), {
    endpoint,
    name: endpoint.name,
    partial,
    exact: endpoint.exact && !partial,
    statements_per_request: per(totals.statements, requests),
    max_statements: gains[0] === endpoint ? endpoint.max_statements : null,
    total_sql_time: sqlTime(totals),
    total_rest_time: Math.max(0, totals.total_request_time - sqlTime(ended)),
  });
}

/** Of all statements together. */
function overallFigures(gains) {
  const outer = gains.filter((gain) => gain.toplevel);
  const totals = totalsOf(outer);
  return Object.assign(totals, durationsOf(outer, "exec", totals.calls, totals.ended.total_exec_time), {
    calls: sum(gains, (gain) => gain.calls_unrounded ?? gain.calls),
    errors: sum(gains, (gain) => gain.errors),
    sampledDurations: !isUnsampled(totals),
  });
}
