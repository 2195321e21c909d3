// One request, step by step, on its own time line. Its order is what it tells, so this table does not sort.

const WATERFALL_COSTLIEST = 20;
const WATERFALL_LEAST_HIDDEN = 3;

/** The examples whose every step the reader has asked for. They stay so when a live page is redrawn. */
const unabridged = new Set();

function exampleRequests(endpoint) {
  const examples = view.waterfalls.filter((example) => example.endpoint === endpoint.name);
  const title = ({slowest, chattiest}) => `Example request${endpoint.exact ? "" : ", of those sampled"}: `
    + [slowest && "the slowest", chattiest && "the one with most statements"].filter(Boolean).join(", and ");
  return [
    examples.map((example) => part(title(example), waterfall(example))),
    examples.length < endpoint.examples.length
      && el("p.note", "The report has no room for more example requests. The command \"endpoints --endpoint NAME\" shows them."),
  ];
}

/** Of a long request's lines, each run of those that cost little becomes one: {hidden: [...]}. */
function abridged(lines, requestMs) {
  if (lines.length <= WATERFALL_COSTLIEST) return lines;
  const cost = (line) => line.total_exec_time + (line.gap ?? 0);
  const costliest = new Set(lines.filter((line) => cost(line) > requestMs / 100).sort((a, b) => cost(b) - cost(a)).slice(0, WATERFALL_COSTLIEST));
  const runs = [];
  for (const line of lines) {
    if (costliest.has(line) || line.loop === "┌" || line.loop === "└") runs.push([line], []);
    else if (runs.at(-1)?.at(-1)?.thread === line.thread) runs.at(-1).push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => run.length < WATERFALL_LEAST_HIDDEN ? run : {
    hidden: run,
    thread: run[0].thread,
    loop: run[0].loop,
    offset: run[0].offset,
    until: most(run, (line) => line.until),
    gap: run.some((line) => line.gap == null) ? null : sum(run, (line) => line.gap),
    ...Object.fromEntries(["calls", "rows", "total_exec_time"].map((field) => [field, sum(run, (line) => line[field])])),
  });
}

function waterfall(example) {
  const {lines} = example;
  const identity = JSON.stringify([example.endpoint, example.at, example.request_time]);
  const length = Math.max(example.request_time, most(lines, (line) => line.until));
  const threads = lines.some((line) => line.thread !== 1);
  const box = (tone, from, to, style) =>
    el("i." + tone, {style: {left: cssPercent(ratio(from, length)), width: cssPercent(ratio(to - from, length)), ...style}});

  // Executions that alternate with others, or with gaps, are stripes from the first one's start to the last one's end.
  function timeline(line, next) {
    const span = line.until - line.offset;
    const busy = Math.min(1, ratio(line.total_exec_time, span));
    const followed = next?.thread === line.thread && !line.loop && next.offset > line.until;
    return el("div.timeline",
      followed && box("rest", line.until, next.offset),
      box(line.calls > 1 && busy < 0.9 ? "repeated" : "execute", line.offset, line.until, {"--busy": busy}));
  }

  function name(line) {
    if (!line.hidden) return statementLink(line);
    const showAll = () => {
      unabridged.add(identity);
      draw(lines).rows[1 + lines.indexOf(line.hidden[0])].querySelector("a")?.focus();
    };
    return el("button.link", {onclick: showAll}, plural(line.hidden.length, "shorter step"));
  }

  const columns = [
    threads && ["Thread", "number", (line) => line.thread === 0 ? "several" : line.thread],
    ["Statement", "wide", name],
    ["Calls", "number", (line) => line.calls > 1 ? el("b", "×" + whole(line.calls)) : "1"],
    ["Rows", "number.minor", (line) => count(line.rows)],
    ["Start", "number", (line) => duration(line.offset)],
    ["Time line", "text.chart", timeline],
    ["Execute", "number", (line) => duration(line.total_exec_time)],
    ["Gap", "number", (line) => duration(line.gap)],
  ].filter(Boolean);
  const row = (classes, content) => el("tr" + classes, columns.map(([title, kind, show]) =>
    el("td." + kind, {"data-title": title}, content(title, show))));

  const outside = (words, from, ms) => row(".outside", (title) => ({
    "Statement": words,
    "Start": duration(from),
    "Time line": el("div.timeline", box("rest", from, from + ms)),
    "Gap": duration(ms),
  })[title]);

  const body = el("tbody");
  function draw(shown) {
    const bracket = {"┌": ".loop.first", "│": ".loop", "└": ".loop.last", "": ""};
    return fill(body,
      outside("Before the first statement", 0, example.before),
      shown.map((line, at) => row(bracket[line.loop], (_, show) => show(line, shown[at + 1]))),
      outside(example.missing_steps > 0 ? `${plural(example.missing_steps, "later step")}, which were not kept` : "After the last statement",
        example.request_time - example.after, example.after));
  }

  return [
    el("p.note", `${plural(example.statements, "statement")} in ${duration(example.request_time)}, at ${instant(example.at)}.`,
      " A gap is the time until the next statement: fetching, committing, or the application's own work.",
      threads && " Each thread's steps stand together, on the same time line.",
      lines.some((line) => line.loop) && " A bracket marks a loop, whose steps have the sums of all its rounds."),
    el("div.table.waterfall", el("div.scroll", el("table", {"aria-label": "Steps of the request"},
      el("thead", el("tr", columns.map(([title, kind]) => el("th." + kind, {scope: "col"}, title)))),
      draw(unabridged.has(identity) ? lines : abridged(lines, example.request_time))))),
  ];
}
