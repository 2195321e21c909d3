// Frames and stacks. A stack lists its innermost frame first.

const pathFrames = (path) => path.frames.map((number) => snapshot.frames[number]);

/** Without its package, or with as much of it as tells it from a class of the same name. */
const shortClass = (name) => namesakes.get(name) ?? name.slice(name.lastIndexOf(".") + 1);
const shortMethod = (name) => name.replace(/^.+(?=\.[^.]+$)/s, shortClass);
const shortEndpoint = (name) => name.replace(/(?<=^| )(?:\w+\.)+[\p{L}\p{N}_$]+(?=#)/u, shortClass);

/** "com.shop.Cart.add(Cart.java:7)" as "Cart.add:7". */
function shortFrame(line) {
  const bracket = line.lastIndexOf("(");
  return bracket < 1 ? line : shortMethod(line.slice(0, bracket)) + (line.slice(bracket).match(/:\d+(?=\)$)/) ?? "");
}

const shortFramesIn = (sentence) => sentence.replace(/(?<![^ ])[^ (]+\((?:[^ ():]+:\d+|Unknown Source|Native Method)\)/g, shortFrame);

const frame = (line) => line && el("code.frame", {title: line}, shortFrame(line));

/** The application's frames, with each run of libraries' frames folded into one line. */
function stackLines(lines) {
  const runs = [];
  for (const line of lines) {
    const library = libraryFrames.has(line);
    if (runs.at(-1)?.library !== library) runs.push({library, lines: []});
    runs.at(-1).lines.push(line);
  }
  const list = (run) => run.lines.map((line) => el(run.library ? "div.note" : "div", line));
  return el("div.stack", runs.map((run) =>
    run.library && run.lines.length > 1 ? fold(librarySummary(run.lines), () => list(run)) : list(run)));
}

function librarySummary(lines) {
  const NAMED = 3;
  const packages = distinct(lines.map((line) => line.replace(/^[^(]*\//, "").split(".", 2).join(".")));
  return `${lines.length} frames of ${packages.slice(0, NAMED).join(", ")}${packages.length > NAMED ? " and others" : ""}`;
}

const stack = (summary, lines) => lines.length > 0 ? fold(summary, () => stackLines(lines)) : el("div", summary);

/** The ways to a call site or a borrow site. Each is named by the first frame that the others lack. */
function paths(site, timeField) {
  const stacks = site.stacks.map(pathFrames);
  return site.stacks.map((path, at) => {
    const own = stacks[at].find((line) => !libraryFrames.has(line) && !stacks.every((other) => other.includes(line)));
    const share = about(false, percent(Math.min(1, ratio(path[timeField], site[timeField]))));
    return stack(stacks.length > 1 ? [`${share} of its time`, own && [", through ", frame(own)]] : "Stack", stacks[at]);
  });
}

const siteName = (site) => site.frame === "<other>" ? el("span.note", "Other lines: no stack was taken, or too many to keep") : el("code.frame", site.frame);

function samplesColumn() {
  return numberColumn("Samples", (site) => site.samples || null, count, "The stacks that this estimate rests on");
}
