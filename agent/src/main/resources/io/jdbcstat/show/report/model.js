// The report that the page shows, indexed. A served page replaces it, so nothing outside a function may keep a part of it.

let report, snapshot, view, info, statements, endpoints, sources;
let rowsByKey, rowsById, endpointsByName, texts, databases, users, rankedFindings, libraryFrames, namesakes;

function useReport(next) {
  if (next === report) return;
  report = next;
  ({snapshot, view} = report);
  ({info, statements, endpoints, sources} = snapshot);
  rowsByKey = new Map(statements.map((row) => [keyOf(row), row]));
  rowsById = Map.groupBy(statements, (row) => row.queryid);
  endpointsByName = new Map(endpoints.map((endpoint) => [endpoint.name, endpoint]));
  texts = new Map(view.texts.map((text) => [text.queryid, text]));
  databases = distinct(statements.map((row) => row.db).filter(Boolean)).sort();
  users = distinct(statements.map((row) => row.user).filter(Boolean));
  libraryFrames = new Set(view.library_frames);
  namesakes = new Map(view.namesakes.map(({name, short}) => [name, short]));

  rankedFindings = view.finding_order.map((at) => snapshot.findings[at]);
  for (const item of [...statements, ...endpoints]) item.findings = [];
  for (const finding of rankedFindings) {
    rowOf(finding)?.findings.push(finding);
    endpointsByName.get(finding.endpoint)?.findings.push(finding);
  }

  for (const row of statements) row.endpoints = [];
  for (const endpoint of endpoints) {
    endpoint.by_statement.forEach((sent) => rowOf(sent)?.endpoints.push({...sent, endpoint}));
  }
}

const rowOf = (keyed) => rowsByKey.get(keyOf(keyed));

/** Whether the whole snapshot is the sum of a period. History keeps no findings, stacks or examples. */
const isHistory = () => snapshot.coverage?.of_period === true;

/** The costliest row that has every field of `wanted`; activity and links may name less than a whole key. */
function findRow(wanted) {
  const matches = (row) => ["db", "user", "toplevel"].every((field) => wanted[field] === undefined || wanted[field] === row[field]);
  return rowsById.get(wanted.queryid)?.filter(matches).sort((a, b) => b.total_exec_time - a.total_exec_time)[0];
}

const jvmName = (of) => `${of.host}, pid ${of.pid}`;

useReport(base);
