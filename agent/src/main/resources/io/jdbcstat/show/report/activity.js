// What was open when the snapshot was taken, and at the last borrow that timed out.

const STATE_TONES = new Map([
  ["idle in transaction", "warn"], ["held but idle", "warn"], ["executing", "busy"], ["fetching", "busy"], ["waiting for pool", "bad"],
]);
const stateBadge = (state, text = state) => badge(text, STATE_TONES.get(state) ?? "plain");

/** A commit has no id, and the statement of an incident may have lost its row. */
const statementOrText = ({queryid, db, user, query}) =>
  queryid && texts.has(queryid) ? statementLink({queryid, db, user}) : query && el("div.statement", sql(query));

const serverPids = (pids) => pids.length > 0 && el("span.note", {title: "The ids by which the server can be told to end them"},
  `server pid${pids.length > 1 ? "s" : ""} ${pids.join(", ")}`);

/** A statement that a connection ran, after a word such as "wrote". */
const stepLine = (step) => el("div.ran", el(step.label === "locked" ? "b" : "span.note", step.label), statementOrText(step), frame(step.site));

function groupCell(group) {
  const {members} = group;
  if (group.state === "idle") return el("span.note", "Open, and neither borrowed nor in use");
  const each = (field) => distinct(members.map((open) => open[field]).filter(Boolean));
  const threads = each("thread");
  return [
    statementOrText(group),
    el("div.tags", each("endpoint").map(endpointLink), group.sites.map((site) => frame(site)), serverPids(each("server_pid")),
      distinct(members.map(serverRemark).filter(Boolean)).map((remark) => badge(remark))),
    group.writes.map((write) => stepLine({...write, label: "wrote", site: write.call_site})),
    threads.length > 1
      ? fold(`${whole(threads.length)} threads here`, () => [el("p.note", threads.join(", ")), stackLines(group.stack)])
      : stack(threads[0], group.stack),
  ];
}

/** `groups` are the view's, whose members are places in `activity`. The first member stands for its group. */
function activityTable(label, groups, activity) {
  const rows = groups.map((group) => ({...activity[group.members[0]], ...group, members: group.members.map((at) => activity[at])}));
  const longest = (field) => ({members}) => members.some((open) => open[field] != null) ? most(members, (open) => open[field] ?? 0) : null;
  return [
    el("div.tags", [...Map.groupBy(rows, (group) => group.state)]
      .map(([state, some]) => stateBadge(state, `${whole(sum(some, (group) => group.members.length))} ${state}`))),
    table({
      label,
      rows,
      firstRows: 50,
      columns: [
        textColumn("State", (group) => group.state, (group) => stateBadge(group.state)),
        numberColumn("Count", (group) => group.members.length, count, "The connections or threads that are in this state at this place"),
        wideColumn("Running or last statement", (group) => group.query, groupCell),
        timeColumn("For", longest("age"), "The longest time in this state"),
        timeColumn("Transaction", longest("transaction_age"), "The age of the oldest open transaction"),
        timeColumn("Held", longest("held_for"), "The longest time since a borrow"),
        textColumn("Pool", (group) => group.pool ?? group.free_in),
      ],
    }),
  ];
}

function whyNoActivity() {
  if (sources.length > 0) return "A merged snapshot has no activity.";
  if (Number(info.sample_rate) === 0) return "No activity is seen while sample_rate is 0.";
  if (info.track === "none") return "No activity is seen while track is none.";
  return "No open connection was seen.";
}

function activitySection() {
  const {activity} = snapshot;
  return section("activity", "Activity",
    activity.length > 0 ? `What was open at ${instant(info.taken_at)}.` : whyNoActivity(),
    blockingCards(),
    activity.length > 0 && activityTable("Activity", view.activity, activity));
}

function timeoutSection() {
  const timeout = snapshot.last_borrow_timeout;
  const jvm = sources.length === 0 ? "" : " in " + (timeout?.source ?? "one of the JVMs");
  return timeout && section("timeout", "Last timeout",
    `What was open${jvm} when a borrow from ${timeout.pool} timed out, at ${instant(timeout.at)}.`,
    activityTable("Activity at the last timeout", view.timeout_activity, timeout.activity));
}
