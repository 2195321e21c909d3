// What the load chart stacks. A layer is {label, tone, estimate, timeIn(step)}, and the first is the lowest.

const NAMED_LAYERS = 7;

function workLayer(work) {
  return {...work, estimate: work.sampled, timeIn: (step) => sum([...step[work.list].values()], (gain) => countedOnce(work, gain))};
}

/** Connections at work, on average. A call of under a second counts when it ends, which a shorter step would magnify. */
const loadOf = (ms, step) => ms / Math.max(1000, step.to - step.from);

/**
 * A layer for each of the heaviest in these steps, and one for the rest. timesIn(step) maps keys to times. The highest
 * peaks get layers too: a stall of a minute weighs little in a day. Their times include sampled ones, and so are estimates.
 */
function heaviestLayers(steps, timesIn, labelOf, allIn, restLabel) {
  const PEAKS = 3;
  const weights = new Map();
  for (const step of steps) {
    for (const [key, ms] of timesIn(step)) {
      const {total = 0, peak = 0} = weights.get(key) ?? {};
      weights.set(key, {total: total + ms, peak: Math.max(peak, loadOf(ms, step))});
    }
  }
  const ranked = (by) => [...weights].filter(([, {total}]) => total > 0).sort(([, a], [, b]) => b[by] - a[by]).map(([key]) => key);
  const keys = distinct([...ranked("peak").slice(0, PEAKS), ...ranked("total")]).slice(0, NAMED_LAYERS)
    .sort((a, b) => weights.get(b).total - weights.get(a).total);
  const times = new Map();
  const timeOf = (step, key) => (times.get(step) ?? times.set(step, timesIn(step)).get(step)).get(key) ?? 0;
  return [
    ...keys.map((key, at) => ({key, label: () => labelOf(key), tone: "series" + at, estimate: true, timeIn: (step) => timeOf(step, key)})),
    {label: restLabel, tone: "rest", estimate: true, optional: true, timeIn: (step) => Math.max(0, allIn(step) - sum(keys, (key) => timeOf(step, key)))},
  ];
}

/** The statements' or the endpoints' time executing, fetching and so on. */
function rowLayers(steps, list, known, labelOf, restLabel) {
  const timesIn = (step) => new Map([...step[list]].filter(([key]) => key !== OTHER_KEYS[list] && known.has(key))
    .map(([key, gain]) => [key, allSpent(gain)]));
  return heaviestLayers(steps, timesIn, labelOf, (step) => sum([...step[list].values()], allSpent), restLabel)
    .map((layer) => ({...layer, hiddenIn: (step) => layer.key != null && mayHide(step, list, layer.key)}));
}

const timeOfEndpoints = (step) => sum([...step.endpoints.values()], allSpent);

/** A step that names no JVM is the snapshot's own. */
const timeByJvm = (step) => new Map(Object.entries(step.time_by_jvm ?? {[view.jvm]: timeOfEndpoints(step)}));

/** The ways to stack. Each makes its layers from the steps that the legend sums, and says what time that `counts`. */
const STACKINGS = [
  {name: "State", counts: "Time spent", layers: () => WORK.map(workLayer)},
  {
    name: "Statement",
    counts: "Time executing, fetching and idle in a transaction,",
    layers: (steps) => [
      ...rowLayers(steps, "statements", rowsByKey, (key) => statementLink(rowsByKey.get(key)), "Other statements"),
      // These two have no statement, and their usual colours are taken.
      {...workLayer(COMMIT), tone: "pale", optional: true},
      {...workLayer(POOL_WAIT), optional: true},
    ],
  },
  {
    name: "Endpoint",
    counts: "Database time and time idle in a transaction,",
    offered: (steps) => steps.some((step) => step.endpoints.size > 0),
    layers: (steps) => rowLayers(steps, "endpoints", endpointsByName, endpointLink, "Other endpoints"),
  },
  {
    name: "JVM",
    counts: "Time spent",
    offered: (steps) => steps.some((step) => step.time_by_jvm),
    layers: (steps) => heaviestLayers(steps, timeByJvm, (name) => name, timeOfEndpoints, "Other JVMs"),
  },
];

const labelOf = (layer) => typeof layer.label === "function" ? layer.label() : layer.label;
