// Reading a step of the load chart, and choosing a period on it, by mouse, touch and keys.

/** The moment under the cursor, and the one at which a selection began. Either can be null. */
const brush = {at: null, anchor: null, pressedX: null};

const cursorBox = el("div.cursor", {hidden: ""});
const tooltip = el("div.tooltip", {hidden: "", "aria-live": "polite"});
plotArea.append(cursorBox, tooltip);

const stepAt = (ms) => chart.steps.find(({slot}) => slot.from <= ms && ms < slot.to);
const highestOf = (steps) => steps.reduce((a, b) => Math.max(b.load, b.peak_load ?? 0) > Math.max(a.load, a.peak_load ?? 0) ? b : a, steps[0]);

/** Whole steps, and in a gap whole minutes. */
function brushedSpan() {
  const [first, last] = [brush.anchor ?? brush.at, brush.at].sort((a, b) => a - b);
  return {from: stepAt(first)?.slot.from ?? stepStart(first), to: stepAt(last)?.slot.to ?? stepStart(last) + MINUTE};
}

function showCursor() {
  cursorBox.hidden = tooltip.hidden = brush.at == null;
  if (brush.at == null) return;
  const span = brushedSpan();
  const steps = chart.steps.filter((step) => overlap(step, span) > 0);
  const length = sum(steps, (step) => step.to - step.from);
  const loads = chart.layers.map((_, layer) => sum(steps, (step) => step.loads[layer] * (step.to - step.from)) / length);
  const line = (tone, label, load) => el("div", el("i." + tone), el("span", label), el("b", load > 0 && load < 0.001 ? "<0.001" : decimal(load)));
  const peak = most(steps, (step) => step.peak_load ?? 0);
  Object.assign(cursorBox.style, across(span));
  fill(tooltip,
    el("p", spanText(span)),
    steps.length === 0 ? el("p.note", "Not watched") : [
      chart.layers.map((layer, at) => loads[at] > 0 && line(layer.tone, el("span", labelOf(layer)).textContent, loads[at])).reverse(),
      line("all", "All, on average", sum(loads, (load) => load)),
      peak > 0 && line("peak", "Busiest minute", peak),
    ],
    marksIn(span).slice(0, 3).map((mark) => el("p.note", `${markText(mark)} at ${mark.at.slice(11, 19)}: ${mark.jvm}`)));
  const [left, right] = [cursorBox.offsetLeft - 10 - tooltip.offsetWidth, cursorBox.offsetLeft + cursorBox.offsetWidth + 10];
  tooltip.style.left = (right + tooltip.offsetWidth <= plotArea.clientWidth ? right : Math.max(-PLOT_MARGIN.left, left)) + "px";
}

function moveBrush(at, anchor = null) {
  Object.assign(brush, {at, anchor});
  showCursor();
}

function chooseBrushed() {
  const span = brushedSpan();
  moveBrush(null);
  choosePeriod(choiceOf(span));
}

function timeAt(clientX) {
  const {left, width} = plotArea.getBoundingClientRect();
  const {from, to} = chart.span;
  return Math.min(to - 1, Math.max(from, from + (clientX - left) / width * (to - from)));
}

/** Where steps are too narrow to aim at, the cursor goes to the highest one nearby. */
function pointAt({clientX}) {
  const NEAR_PX = 4;
  const near = {from: timeAt(clientX - NEAR_PX), to: timeAt(clientX + NEAR_PX)};
  const steps = chart.steps.filter((step) => overlap(step, near) > 0);
  moveBrush(steps.length > 2 ? highestOf(steps).from : timeAt(clientX));
}

function onPointerMove(event) {
  const LEAST_DRAG_PX = 4;
  const isDrag = brush.pressedX != null && (brush.anchor != null || Math.abs(event.clientX - brush.pressedX) >= LEAST_DRAG_PX);
  if (isDrag) moveBrush(timeAt(event.clientX), timeAt(brush.pressedX));
  else pointAt(event);
}

/** The cursor starts on the highest step, which is what most readers have come for. */
function onChartKey(event) {
  const {steps} = chart;
  const from = steps.indexOf(brush.at == null ? null : stepAt(brush.at));
  const page = Math.ceil(steps.length / 10);
  const by = {ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -steps.length, End: steps.length}[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (by) {
    const start = from < 0 ? steps.indexOf(highestOf(steps)) : from;
    moveBrush(steps[Math.min(steps.length - 1, Math.max(0, start + by))].from, event.shiftKey ? brush.anchor ?? steps[start].from : null);
  } else if (event.key === "Enter" && brush.at != null) {
    chooseBrushed();
  } else if (event.key === "Escape") {
    if (brush.anchor == null && isChosen()) choosePeriod({});
    brush.pressedX = null;
    moveBrush(null);
  } else {
    return;
  }
  event.preventDefault();
}

for (const [type, listener] of Object.entries({
  pointerdown(event) {
    if (event.button !== 0) return;
    brush.pressedX = event.clientX;
    plotArea.setPointerCapture(event.pointerId);
    pointAt(event);
  },
  pointermove: onPointerMove,
  pointerup() {
    if (brush.pressedX != null && brush.anchor != null) chooseBrushed();
    brush.pressedX = null;
  },
  pointercancel() {
    brush.pressedX = null;
    moveBrush(null);
  },
  // A finger leaves as soon as it lifts, when the tooltip is still to be read.
  pointerleave: (event) => event.pointerType !== "touch" && moveBrush(null),
  keydown: onChartKey,
  focus: () => plotArea.matches(":focus-visible") && brush.at == null && moveBrush(highestOf(chart.steps).from),
  blur: () => moveBrush(null),
})) plotArea.addEventListener(type, listener);
