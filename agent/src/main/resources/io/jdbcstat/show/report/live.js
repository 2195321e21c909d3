// A served page asks its agent for the chosen period, and for news while it is in sight.

const LIVE_TICK_MS = 5000;

/** After each answer the page waits this many times as long as that took, so it costs the JVM 2% of a core at most. */
const LIVE_REST = 50;

/** `failure` is why the last question had no answer, and `behind` whether that was one for figures. */
const live = {paused: false, asking: false, failure: null, behind: false, heardAt: Date.now(), dueAt: 0, historyAt: Date.now()};

/** The browser's clock may differ from the JVM's. */
let clockAhead = base.run.to - Date.now();
const jvmNow = () => served && !live.failure ? Date.now() + clockAhead : base.run.to;

const liveButton = el("button.live", {onclick: togglePause, hidden: served ? null : ""});
const liveWarning = el("p.warning.bad", {role: "status", hidden: ""});

function togglePause() {
  live.paused = !live.paused;
  showLiveState();
  tick();
}

function showLiveState() {
  const {failure, paused, heardAt} = live;
  const [state, name] = failure ? ["gone", "No answer"] : paused || hasSelection() ? ["paused", "Paused"] : ["on", "Live"];
  fill(liveButton, name).dataset.state = state;
  liveButton.title = paused ? "Follow the JVM again" : "Stop refreshing";
  const since = instant(isoOf(heardAt + clockAhead));
  const words = !failure ? "" : (failure instanceof Refusal ? `The agent has refused since ${since} (${failure.message}).`
    : `The JVM has gone, or cannot be reached: it last answered at ${since}.`) + " This is what it said before; the page keeps trying.";
  if (liveWarning.textContent !== words) fill(liveWarning, words).hidden = !failure;
}

/** Returns null if the agent fails to answer, which the page then says. */
async function hear(ask) {
  const answer = await ask().catch((failure) => void (live.failure = failure));
  if (answer) Object.assign(live, {failure: null, heardAt: Date.now()});
  showLiveState();
  return answer ?? null;
}

async function fetchBase() {
  // History's minutes are lighter than a snapshot's, which would pile up here.
  const joined = Date.now() - live.historyAt < HOUR && continued(base, await fetchReport({}));
  base = joined || await fetchReport({history: "day"});
  if (!joined) live.historyAt = Date.now();
  clockAhead = base.run.to - Date.now();
  return base;
}

/** The newest report of a choice; null if there is no answer. */
async function fetchChosen(when) {
  const began = Date.now();
  const span = spanAsked(when, began + clockAhead);
  const answer = await hear(() => span ? fetchReport(when.to ? choiceOf(span) : {from: isoOf(span.from)}) : fetchBase());
  const isOver = answer && when.to && span.to < began + clockAhead - LIVE_TICK_MS;
  const rest = LIVE_REST * (Date.now() - began);
  if (when === choice) Object.assign(live, {behind: !answer, dueAt: isOver ? Infinity : Date.now() + (answer ? rest : Math.min(MINUTE, rest))});
  return answer;
}

// Redrawing would take away what the reader is pressing on, or has selected to copy.
let pressing = false;
const hasSelection = () => getSelection().type === "Range" && !document.activeElement.matches("input");

/** Between two refreshes it only asks whether the JVM is there. */
async function tick() {
  const wantsNews = Date.now() >= live.dueAt && !pressing && !hasSelection();
  if (live.asking || live.paused || document.hidden || main.ariaBusy || live.behind && !wantsNews) return;
  live.asking = true;
  const when = choice;
  const answer = await (wantsNews ? fetchChosen(when) : hear(() => askAgent("alive", 2 * LIVE_TICK_MS)));
  live.asking = false;
  if (wantsNews && answer && when === choice) drawPage(answer);
}

function startLive() {
  showLiveState();
  setInterval(tick, LIVE_TICK_MS);
  document.addEventListener("visibilitychange", tick);
  addEventListener("pointerdown", () => pressing = true, true);
  for (const type of ["pointerup", "pointercancel", "pointermove"]) addEventListener(type, (event) => pressing = event.buttons > 0, true);
}
