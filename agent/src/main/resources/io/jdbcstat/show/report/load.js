// The load chart: connections at work over time. uPlot draws the areas and the axes, and plain boxes the rest.

/** The room around the areas, in pixels. */
const PLOT_MARGIN = {top: 8, right: 2, bottom: 26, left: 42};
const TICK_LENGTHS = [[1000, [1, 2, 5, 10, 15, 30]], [MINUTE, [1, 2, 5, 10, 15, 30]], [HOUR, [1, 2, 3, 6, 12]], [DAY, [1, 2, 7, 14, 28, 91, 364]]]
  .flatMap(([unit, multiples]) => multiples.map((multiple) => multiple * unit));
const INCIDENT_LANES = [["pool_exhausted", "Pool exhausted", "wait"], ["blocked", "Blocked", "execute"], ["idle_in_transaction", "Idle in transaction", "idle"]];

let stacking = STACKINGS[0];

/** What is drawn: {span, steps, layers}. Each step has `loads`, by layer, and `load`. */
let chart = null;
let areas = null;

const stackButtons = STACKINGS.map((each) => el("button", {onclick: () => restack(each)}, each.name));
const chartTitle = el("p.note");
const chartReset = el("button.more", {onclick: () => choosePeriod({})}, "Clear the period");
const chartLanes = el("div.lanes");
const chartCanvas = el("div.areas");
const chartNotes = el("div.notes");
const chartFooter = el("footer");
const plotArea = el("div.plot", {
  tabindex: 0,
  role: "application",
  "aria-label": "Load chart. The arrow keys move, Shift extends, Enter chooses the period and Escape clears it",
}, chartNotes);
const loadChart = el("div.card.load", {
  id: "load",
  style: Object.fromEntries(Object.entries(PLOT_MARGIN).map(([side, pixels]) => ["--" + side, pixels + "px"])),
},
el("header", el("h2", "Load"), chartTitle, chartReset, el("div.stacking", {role: "group", "aria-label": "Stack by"}, stackButtons)),
chartLanes, el("div.drawing", chartCanvas, plotArea), chartFooter);

function restack(chosen) {
  stacking = chosen;
  drawLoadChart();
}

/** A period that ends inside the base report stands among that one's steps, from which another can be chosen. */
const hasContext = () => report === base || choice.to && base.steps.length > 0
  && parseInstant(choice.from ?? "") >= base.steps[0].slot.from && parseInstant(choice.to) <= base.steps.at(-1).slot.to;

function chartSpan() {
  const LEAST_CONTEXT_MS = 20 * MINUTE;
  const {steps} = hasContext() ? base : report;
  if (steps.length === 0) return period;
  const all = {from: steps[0].from, to: steps.at(-1).to};
  if (!isChosen() || !hasContext() || overlap(all, period) === 0) return all;
  const context = Math.max(LEAST_CONTEXT_MS, (period.to - period.from) / 2);
  return {from: Math.max(all.from, stepStart(period.from - context)), to: Math.max(period.to, Math.min(all.to, stepStart(period.to + context)))};
}

function drawLoadChart() {
  const span = chartSpan();
  const context = report !== base && hasContext() ? base.steps.filter((step) => overlap(step, period) === 0) : [];
  const steps = [...report.steps, ...context].filter((step) => overlap(step, span) > 0).sort((a, b) => a.from - b.from);
  loadChart.hidden = steps.length === 0 || base.snapshot.statements.length + statements.length === 0;
  if (loadChart.hidden) return;
  const offered = STACKINGS.filter((each) => each.offered?.(steps) ?? true);
  if (!offered.includes(stacking)) stacking = offered[0];
  stackButtons.forEach((button, at) => Object.assign(button, {hidden: !offered.includes(STACKINGS[at]), ariaPressed: STACKINGS[at] === stacking}));

  const summedSteps = isChosen() ? period.steps : steps;
  const layers = stacking.layers(summedSteps).filter((layer) => !layer.optional || steps.some((step) => layer.timeIn(step) > 0.001));
  chart = {span, layers, steps: steps.map((step) => {
    const loads = layers.map((layer) => loadOf(layer.timeIn(step), step));
    return {...step, loads, load: sum(loads, (load) => load)};
  })};

  const isShort = steps.length < 3;
  loadChart.classList.toggle("short", isShort);
  chartReset.hidden = !isChosen();
  fill(chartTitle, "Connections at work, and threads that wait for one. ",
    isShort ? "Each step is a minute's average, so a short run is flat." : "Drag to choose a period.");
  const lanes = incidentLanes();
  fill(chartLanes, lanes.map((lane) => el("div.lane", lane.incidents.map((incident) => incidentBox(incident, lane)))));
  fill(chartNotes, gapBoxes(), isChosen() && outsideBoxes(), markBoxes());
  fill(chartFooter, loadLegend(summedSteps), chartKey(lanes, summedSteps));
  drawAreas();
  showCursor();
}

/** A part of the chart's width, as a style. */
function across({from, to}) {
  const {span} = chart;
  const at = (ms) => Math.min(1, Math.max(0, (ms - span.from) / (span.to - span.from)));
  return {left: cssPercent(at(from)), width: cssPercent(at(to) - at(from))};
}

function gapBoxes() {
  return chart.steps.slice(1).map((step, at) => ({from: chart.steps[at].to, to: step.from}))
    .filter((gap) => gap.to - gap.from >= LEAST_GAP_MS).map((gap) => el("div.unwatched", {style: across(gap)}));
}

const outsideBoxes = () => [{from: chart.span.from, to: period.from}, {from: period.to, to: chart.span.to}]
  .filter(({from, to}) => from < to).map((outside) => el("div.outside", {style: across(outside)}));

/** The reports whose marks and incidents are in sight. */
const chartedReports = () => hasContext() ? distinct([base, report]) : [report];
const lastOfEach = (items, nameOf) => [...new Map(items.map((item) => [nameOf(item), item])).values()];

const marksIn = (span) => lastOfEach(chartedReports().flatMap(({marks}) => marks), JSON.stringify)
  .map((mark) => ({...mark, from: Date.parse(mark.at), to: Date.parse(mark.at)}))
  .filter(({from}) => from > chart.span.from && from >= span.from && from < span.to);

const markText = ({kind, label}) => kind === "label" ? "Label " + (label ?? "removed") : "Start" + (label ? " of " + label : "");

/** A name is left out where the next mark is too near; the step's tooltip has it. */
function markBoxes() {
  const LEAST_PX = 90;
  const marks = marksIn(chart.span).sort((a, b) => a.from - b.from);
  const pixels = (from, to) => (to - from) / (chart.span.to - chart.span.from) * plotArea.clientWidth;
  return marks.map((mark, at) => {
    const after = pixels(mark.from, marks[at + 1]?.from ?? chart.span.to);
    const before = at === marks.length - 1 && after < LEAST_PX ? pixels(marks[at - 1]?.from ?? chart.span.from, mark.from) / 2 : 0;
    const room = Math.max(after, before);
    return el("div.event", {style: {left: across(mark).left}},
      room >= LEAST_PX && el(before > after ? "span.before" : "span", {style: {"max-width": room - 8 + "px"}}, markText(mark)));
  });
}

function incidentLanes() {
  const incidents = lastOfEach(chartedReports().flatMap(({snapshot}) => snapshot.incidents), ({id}) => id)
    .map((incident) => ({...incident, ...incidentSpan(incident)}));
  return INCIDENT_LANES.map(([kind, label, tone]) =>
    ({label, tone, incidents: incidents.filter((each) => each.kind === kind && overlap(each, chart.span) > 0)}))
    .filter((lane) => lane.incidents.length > 0);
}

/** It leads to its minutes. The list of incidents is the keyboard's way there. */
function incidentBox(incident, {label, tone}) {
  const minutes = {from: stepStart(incident.from), to: stepStart(incident.to) + MINUTE};
  const words = `${label} for ${duration(incident.to - incident.from)}`;
  return el("a." + tone, {
    href: href("incidents", {}, loadChart.classList.contains("short") ? choice : choiceOf(minutes)),
    onclick: () => goToSection("incidents"),
    tabindex: -1,
    title: `${words}, from ${instant(incident.start)}`,
    style: across(incident),
  }, el("span", words));
}

function loadLegend(steps) {
  const isSampled = steps.some((step) => ![...step.statements.values()].every((gain) => isCounted(gain)));
  const parts = chart.layers.map((layer) => ({...layer, label: labelOf(layer), ms: sum(steps, layer.timeIn)}));
  const all = sum(parts, ({ms}) => ms);
  return legend(parts, (each) => [
    el("b", bounded({exact: !each.ms || !(isSampled || each.estimate), partial: each.hiddenIn && steps.some(each.hiddenIn)}, duration(each.ms))),
    " ", each.ms > 0 && el("span.note", percent(each.ms / all))]);
}

/** Says what the legend sums, and what else is drawn. */
function chartKey(lanes, steps) {
  const isSummed = (incident) => !isChosen() || overlap(incident, period) > 0;
  const item = (sign, words) => el("span", el("i." + sign), words);
  return el("p.note.key",
    steps.length > 0 && el("span", stacking.counts + " from " + spanText({from: steps[0].from, to: steps.at(-1).to})),
    lanes.map(({label, tone, incidents}) => item("incident." + tone, `${label}: ${plural(incidents.filter(isSummed).length, "incident")}`)),
    chart.steps.some((step) => step.peak_load > 0) && item("peak", "The busiest minute of each step"),
    chartNotes.querySelector(".unwatched") && item("unwatched", "Not watched"));
}

function colourOf(className, property = "backgroundColor") {
  const probe = loadChart.appendChild(el("i." + className));
  const colour = getComputedStyle(probe)[property];
  probe.remove();
  return colour;
}

/** Each area reaches down to zero, and the lower ones cover it. Its outline keeps a spike visible that is under a pixel wide. */
function drawAreas() {
  if (loadChart.hidden || !chart) return;
  const {span, steps, layers} = chart;
  const corners = steps.flatMap((step, at) => [
    ...steps[at - 1]?.to < step.from ? [[steps[at - 1].to], [step.from]] : [], [step.from, step], [step.to, step]]);
  const area = (tone, height) => ({
    values: corners.map(([, step]) => step ? height(step) : 0),
    series: {fill: colourOf(tone), stroke: colourOf(tone), width: 1, points: {show: false}},
  });
  const drawn = [
    area("peak", (step) => step.peak_load ?? 0),
    ...layers.map(({tone}, top) => area(tone, (step) => sum(step.loads.slice(0, top + 1), (load) => load))).reverse(),
  ];
  const axis = {stroke: colourOf("note", "color"), font: "11px " + getComputedStyle(document.body).fontFamily, ticks: {show: false}, gap: 6};
  const highest = most(steps, (step) => Math.max(step.load, step.peak_load ?? 0));
  areas?.destroy();
  areas = new uPlot({
    width: chartCanvas.clientWidth,
    height: chartCanvas.clientHeight,
    padding: [PLOT_MARGIN.top, PLOT_MARGIN.right, 0, 0],
    cursor: {show: false},
    legend: {show: false},
    scales: {x: {time: false, range: [span.from, span.to]}, y: {range: [0, 1.12 * highest || 1]}},
    axes: [
      {...axis, size: PLOT_MARGIN.bottom, space: 64, incrs: TICK_LENGTHS, grid: {show: false},
        // A name at the very end would be cut.
        values: (plot, ticks) => ticks.map((ms) => plot.valToPos(ms, "x") > plotArea.clientWidth - 24 ? "" : tickText(ms))},
      {...axis, size: PLOT_MARGIN.left, space: 34, grid: {stroke: colourOf("grid"), width: 1},
        values: (_, ticks) => ticks.map((load) => load > 0 && load < 0.001 ? load.toExponential(0) : decimal(load))},
    ],
    series: [{}, ...drawn.map(({series}) => series)],
  }, [corners.map(([ms]) => ms), ...drawn.map(({values}) => values)], chartCanvas);
}
