// Where reports come from: the page holds one, and the agent that serves the page has newer ones and any period's.
// A report is a snapshot and its view. The view holds what Java works out for every output alike, such as the short
// and the laid-out SQL, the order of findings and the flame graph.

const MINUTE = 60e3;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Less than this between two stretches of time is what it takes to close a minute. */
const LEAST_GAP_MS = 2000;

/** A copy that was saved from the browser has no agent behind it. */
const served = "served" in document.body.dataset && location.protocol.startsWith("http");

const keyOf = (row) => JSON.stringify([row.queryid, row.db, row.user, row.toplevel]);
const isoOf = (ms) => new Date(ms).toISOString().replace(".000", "");
const stepStart = (ms, length = MINUTE) => Math.floor(ms / length) * length;
const overlap = (a, b) => Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from));
const spanOf = (from, to) => ({from: Date.parse(from), to: Date.parse(to)});

/** A window of the snapshot, from the first to the last moment of it that was watched. */
function stepOf(window, kept) {
  const start = stepStart(Date.parse(window.start));
  const slot = {from: start, to: start + (window.length_ms ?? MINUTE)};
  const watched = kept.filter((span) => overlap(span, slot) > 0);
  return watched.length > 0 && {
    ...window,
    slot,
    from: Math.max(slot.from, watched[0].from),
    to: Math.min(slot.to, watched.at(-1).to),
    keptMs: sum(watched, (span) => overlap(span, slot)),
    statements: new Map(window.statements.map((gain) => [keyOf(gain), gain])),
    endpoints: new Map((window.endpoints ?? []).map((gain) => [gain.name, gain])),
  };
}

function reportOf(snapshotText, viewText) {
  const snapshot = JSON.parse(snapshotText);
  const {coverage, info} = snapshot;
  const run = spanOf(info.stats_reset, info.taken_at);
  const kept = coverage?.kept.map(({from, to}) => spanOf(from, to)) ?? [run];
  return {
    snapshotText,
    snapshot,
    view: JSON.parse(viewText),
    run,
    steps: snapshot.windows.map((window) => stepOf(window, kept)).filter(Boolean),
    marks: coverage?.marks ?? [],
  };
}

async function embeddedText(id) {
  const {type, textContent} = document.getElementById(id);
  if (type === "application/json") return textContent;
  const binary = atob(textContent);
  const packed = new Blob([new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** The agent answered, but not with what was asked for. */
class Refusal extends Error {}

async function askAgent(path, patienceMs) {
  // Without any password that the address holds, which fetch refuses.
  const address = new URL(path, location.origin + location.pathname);
  const answer = await fetch(address, {signal: AbortSignal.timeout(patienceMs)});
  const text = await answer.text();
  if (answer.ok) return text;
  throw new Refusal(answer.headers.get("Content-Type")?.startsWith("text/plain") ? text.trim() : "HTTP " + answer.status);
}

const fetchReport = async (query) => reportOf(...(await askAgent("page.jsonl?" + new URLSearchParams(query), MINUTE)).split("\n"));

/** The same shape, with nothing counted. */
function zeroed(value) {
  if (Array.isArray(value)) return [];
  if (value?.constructor === Object) return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, zeroed(each)]));
  return typeof value === "number" ? 0 : value;
}

/**
 * A day of history is costly to read, and a plain snapshot has only the last minutes. So this puts the older steps and
 * incidents of `old` before those of `fresh`. It returns null if the two do not join up.
 */
function continued(old, fresh) {
  const seam = stepStart(old.run.to);
  const sameRun = ["host", "pid", "label", "stats_reset"].every((field) => old.snapshot.info[field] === fresh.snapshot.info[field]);
  const [before, after] = [old, fresh].map(({steps}) => steps.find((step) => step.slot.from === seam));
  // A minute that began with an earlier run has more than this run's snapshot knows.
  if (!sameRun || !after || after.from - before?.from > LEAST_GAP_MS) return null;
  fresh.steps = [...old.steps.filter((step) => step.slot.from < seam), ...fresh.steps.filter((step) => step.slot.from >= seam)];
  fresh.marks = old.marks;
  const carry = (of, list, nameOf, as = (item) => item) => {
    const known = new Set(fresh[of][list].map(nameOf));
    fresh[of][list] = fresh[of][list].concat(old[of][list].filter((item) => !known.has(nameOf(item))).map(as));
  };
  carry("snapshot", "statements", keyOf, zeroed);
  carry("snapshot", "endpoints", (endpoint) => endpoint.name, zeroed);
  carry("view", "texts", (text) => text.queryid);
  for (const of of ["snapshot", "view"]) {
    // The fresh snapshot has all that were open, though it may tell one as part of another.
    old[of].incidents = old[of].incidents.filter((incident) => incident.end != null);
    carry(of, "incidents", (incident) => incident.id);
  }
  return fresh;
}

/** Of the whole run, or whatever else the page was made from. A served page keeps it up to date. */
let base = reportOf(await embeddedText("snapshot"), await embeddedText("view"));
