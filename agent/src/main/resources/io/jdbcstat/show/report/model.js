// The snapshot and its view, indexed. The view holds what Java works out for every output alike: the figures of each
// period, the short and the laid-out SQL, which frames are a library's, the groups of activity, the order of findings
// and the time lines of example requests.

const embedded = document.getElementById("snapshot");
const snapshot = JSON.parse(embedded.textContent);
const view = JSON.parse(document.getElementById("view").textContent);
const {info, statements, endpoints, sources} = snapshot;
const {periods, minutes} = view;

const keyOf = (row) => JSON.stringify([row.queryid, row.db, row.user, row.toplevel]);
const rowsByKey = new Map(statements.map((row) => [keyOf(row), row]));
const rowsById = Map.groupBy(statements, (row) => row.queryid);
const rowOf = (keyed) => rowsByKey.get(keyOf(keyed));
const endpointsByName = new Map(endpoints.map((endpoint) => [endpoint.name, endpoint]));
const texts = new Map(view.texts.map((text) => [text.queryid, text]));
const databases = distinct(statements.map((row) => row.db).filter(Boolean)).sort();
const users = distinct(statements.map((row) => row.user).filter(Boolean));

/** With fewer minutes than this, a chart of them shows nothing. */
const hasTrend = minutes.length >= 3;

const rankedFindings = view.finding_order.map((at) => snapshot.findings[at]);
for (const item of [...statements, ...endpoints]) item.findings = [];
for (const finding of rankedFindings) {
  rowOf(finding)?.findings.push(finding);
  endpointsByName.get(finding.endpoint)?.findings.push(finding);
}

for (const row of statements) row.endpoints = [];
for (const endpoint of endpoints) {
  endpoint.by_statement.forEach((sent) => rowOf(sent)?.endpoints.push({...sent, endpoint}));
}

// A period or a minute has figures for the rows and endpoints that were active in it.
for (const span of [...periods, ...minutes]) {
  span.statements.forEach((figures) => figures.row = statements[figures.row]);
  span.endpoints.forEach((figures) => figures.endpoint = endpointsByName.get(figures.name));
  span.figuresOf = new Map([...span.statements, ...span.endpoints].map((figures) => [figures.row ?? figures.endpoint, figures]));
}

const wholeRun = periods[0];

/** The period that the page shows. The address sets it. */
let period = wholeRun;

const inPeriod = (iso) => period === wholeRun || Date.parse(iso) >= Date.parse(period.start);

/** The costliest row that has every field of `wanted`; activity and links may name less than a whole key. */
function findRow(wanted) {
  const matches = (row) => ["db", "user", "toplevel"].every((field) => wanted[field] === undefined || wanted[field] === row[field]);
  return rowsById.get(wanted.queryid)?.filter(matches).sort((a, b) => b.total_exec_time - a.total_exec_time)[0];
}

const jvmName = (of) => `${of.host}, pid ${of.pid}`;
