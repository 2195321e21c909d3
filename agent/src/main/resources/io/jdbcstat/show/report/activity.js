// What was open when the snapshot was taken, and at the last borrow that timed out.

const STATE_TONES = new Map([
  ["idle in transaction", "warn"], ["held but idle", "warn"], ["executing", "busy"], ["fetching", "busy"], ["waiting for pool", "bad"],
]);
const stateBadge = (state, text = state) => badge(text, STATE_TONES.get(state) ?? "plain");

function groupCell(group) {
  const {queryid, db, user, members} = group;
  if (group.state === "idle") return el("span.note", "Open, and neither borrowed nor in use");
  const threads = distinct(members.map((open) => open.thread).filter(Boolean));
  return [
    queryid && statementLink({queryid, db, user}),
    el("div.tags", endpointLink(group.endpoint),
      group.sites.map((site) => el("span", el("span.note", site.words + " "), frame(site.frame))),
      distinct(members.map(serverRemark).filter(Boolean)).map((remark) => badge(remark))),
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
      columns: [
        textColumn("State", (group) => group.state, (group) => stateBadge(group.state)),
        numberColumn("Count", (group) => group.members.length, count, "The connections or threads that are in this state at this place"),
        wideColumn("Running or last statement", (group) => group.query, groupCell),
        timeColumn("For", longest("age"), "The longest time in this state"),
        timeColumn("Transaction", longest("transaction_age"), "The age of the oldest open transaction"),
        timeColumn("Held", longest("held_for"), "The longest time since a borrow"),
        textColumn("Pool", (group) => group.pool),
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
