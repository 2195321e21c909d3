// One request, step by step, on its own time line.

function exampleTitle(example, {examples}) {
  const leads = (field) => examples.find((each) => each[field] === most(examples, (other) => other[field])) === example;
  const why = [leads("request_time") && "the slowest", leads("statements") && "the one with most statements"];
  return "Example request: " + why.filter(Boolean).join(", and ");
}

function waterfall(example) {
  const length = Math.max(example.request_time, most(example.lines, (step) => step.end));
  const loops = example.lines.some((step) => step.loop);
  const threads = most(example.lines, (step) => step.thread);
  const box = (tone, from, ms) => el("i." + tone, {style: {left: cssPercent(ratio(from, length)), width: cssPercent(ratio(ms, length))}});
  const line = (_, step) => el("div.timeline",
    step.gap > 0 && box("rest", step.start + step.exec, step.end - step.start - step.exec), box("execute", step.start, step.exec));
  return [
    el("p.note", `${plural(example.statements, "statement")} in ${duration(example.request_time)}, at ${instant(example.at)}.`,
      threads > 1 && ` ${plural(threads, "thread")} sent them. Each one's steps stand together, on the same time line.`,
      loops && " A loop over several statements stands once, with the sums of its rounds.",
      example.missing_steps > 0 && ` ${plural(example.missing_steps, "later step")} could not be kept.`),
    table({
      label: "Steps of the request",
      rows: example.lines,
      firstRows: 15,
      empty: "It sent no SQL.",
      columns: [
        ...threads > 1 ? [numberColumn("Thread", "thread", whole)] : [],
        ...loops ? [textColumn("Loop", (step) => step.loop)] : [],
        wideColumn("Statement", (step) => shortSql(step.queryid), statementLink),
        numberColumn("Calls", "calls", (calls) => calls > 1 ? el("b", "×" + whole(calls)) : "1"),
        minor(numberColumn("Rows", "rows", count)),
        timeColumn("Start", "start"),
        {...numberColumn("Time line", "start", line), kind: "text.chart"},
        timeColumn("Execute", "exec"),
        timeColumn("Gap", "gap", "Until the next step and outside execute: fetching, committing, or the application's own work"),
      ],
    }),
  ];
}
