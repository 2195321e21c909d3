// Likely misuses of JDBC, the weightiest first.

const FINDING_TITLES = new Map([
  ["n_plus_one", "N+1 queries"],
  ["unbatched_writes", "Unbatched writes"],
  ["literals_not_binds", "Literals, not binds"],
  ["idle_in_transaction", "Idle in transaction"],
  ["small_fetch_size", "Small fetch size"],
  ["pool_timeout", "Pool timeout"],
  ["nested_borrow", "Second connection"],
]);
const findingTitle = (finding) => FINDING_TITLES.get(finding.kind) ?? finding.kind;
const findingBadges = (item) => distinct(item.findings.map(findingTitle)).map((title) => badge(title, "warn"));

function evidence(finding) {
  return facts(Object.entries(finding.evidence).map(([name, value]) =>
    [name.replaceAll("_", " "), /_(time|gap)$/.test(name) ? duration(value) : decimal(value)]));
}

/** Says what the time is of, wherever it could be held against a smaller one of the finding's endpoint. */
function findingWeight(finding) {
  const row = rowOf(finding);
  const isIdle = finding.kind === "idle_in_transaction";
  const ofStatement = ["literals_not_binds", "small_fetch_size"].includes(finding.kind) && row?.endpoints.length > 1;
  return el("span.weight", el("b", about(!isIdle && row?.exact !== false, duration(finding.total_time))), isIdle && " idle",
    " in ", plural(finding.occurrences, "occurrence"), ofStatement && ", in all its endpoints", period !== wholeRun && ", in the whole run");
}

/** A lazy load that a library sets off has no line to change, but the query that loaded its owners has. */
function lineOfParent({call_site: site, endpoint, preceding_queryid: preceding}) {
  const parent = endpointsByName.get(endpoint)?.by_statement.find((sent) => sent.queryid === preceding);
  return (!site || libraryFrames.has(site)) && !libraryFrames.has(parent?.call_site) && parent?.call_site;
}

/** `subject` has the finding: the page, or a row or an endpoint, which the card does not name again. */
function findingCard(finding, subject, withCure) {
  const {db, user, preceding_queryid: preceding} = finding;
  // Stored messages name the preceding statement by its id.
  const message = preceding ? finding.message.replace("statement " + preceding, "the statement below") : finding.message;
  const parentLine = lineOfParent(finding);
  return el("article.finding",
    el("header", el("h3", findingTitle(finding)),
      finding.occurrences > 0 && findingWeight(finding)),
    el("div.tags", finding.endpoint !== subject.name && endpointLink(finding.endpoint), frame(finding.call_site)),
    rowOf(finding) !== subject && statementLink(finding),
    el("p", shortFramesIn(message)),
    preceding && el("div.preceding", el("span.note", "After"), statementLink({queryid: preceding, db, user})),
    parentLine && el("div.tags", el("span.note", "which was sent at"), frame(parentLine)),
    withCure && el("p.cure", el("b", "Usual cure "), finding.cure),
    fold("Evidence", () => [
      evidence(finding),
      finding.last_seen && el("p.note", "Last seen at " + instant(finding.last_seen)),
      stackLines(finding.stack.length > 0 ? finding.stack : [finding.call_site].filter(Boolean)),
    ]));
}

/** The first few, and the rest on request. Each cure stands once. */
function findingCards(subject) {
  const {findings} = subject;
  const FIRST_CARDS = 3;
  const firstWith = new Map(findings.toReversed().map((finding) => [finding.cure, finding]));
  const cards = (some) => el("div.findings", some.map((finding) =>
    findingCard(finding, subject, firstWith.get(finding.cure) === finding)));
  const rest = findings.slice(FIRST_CARDS);
  const kinds = [...Map.groupBy(rest, findingTitle)].map(([title, some]) => `${title} (${some.length})`);
  return findings.length > 0 && [
    cards(findings.slice(0, FIRST_CARDS)),
    rest.length > 0 && fold(`${whole(rest.length)} more: ${kinds.join(", ")}`, () => cards(rest)),
  ];
}

function findingsSection() {
  const findings = rankedFindings;
  if (isHistory()) return section("findings", "Findings", ["History keeps no findings.", wholeRunLink("findings")], adviceCards());
  return statements.length > 0 && section("findings", "Findings",
    findings.length > 0 ? ["Likely misuses of JDBC, by their time. What happened once, long ago or before the first request comes later. ", wholeRunMark()] : "No misuse of JDBC was seen.",
    adviceCards(),
    findingCards({findings}));
}
