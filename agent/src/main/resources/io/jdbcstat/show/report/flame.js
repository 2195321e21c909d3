// Database time as a flame graph: endpoints on top, below them the application's methods, and last the statements.
// FlameGraph.java makes the tree.

const FLAME_ROW_PX = 24;
const FLAME_ENDPOINT_PX = 50;
/** A narrower box could show no name, so it joins its small neighbours. */
const FLAME_LEAST_PX = 60;
const FLAME_LEAST_BUTTON_PX = 24;
const FLAME_CHAR_PX = 7;
/** A longer chain of methods that only call one another shows its first and its last. */
const FLAME_CHAIN = 4;

function adoptBoxes(box) {
  box.children ??= [];
  for (const child of box.children) {
    child.parent = box;
    child.estimate = child.kind === "method" || box.estimate && box.kind !== "other" || child.name === "Fetch"
      || child.kind === "endpoint" && endpointsByName.get(child.name)?.exact === false;
    adoptBoxes(child);
  }
  return box;
}

function boxName(box) {
  if (box.kind === "statement") return shortSql(box.queryid);
  if (box.kind === "endpoint") return shortEndpoint(box.name) + (box.name === "<none>" ? " (outside any request)" : "");
  return box.kind === "method" ? shortMethod(box.name) : box.name;
}

/** One warm hue for each class. */
function boxHue(box) {
  const className = box.kind === "method" ? box.name.replace(/\.[^.]*$/, "") : "";
  return 8 + [...className].reduce((hash, char) => (hash * 31 + char.codePointAt(0)) % 9973, 0) % 42;
}

function groupOf(members, name, parent) {
  const estimate = members.some((box) => box.estimate);
  return {kind: "other", name, ms: sum(members, (box) => box.ms), estimate, members, children: members, parent};
}

/** From the root to the box that the reader chose. It outlasts the redrawing of a live page. */
let flameTrail = null;

const boxKey = (box) => box.kind + (box.name ?? keyOf(box));

/** That box in a newer tree, or the nearest above it. */
function followTrail(root) {
  let at = root;
  for (const step of flameTrail.slice(1)) {
    const keys = new Set((step.members ?? [step]).map(boxKey));
    const found = at.children.filter((child) => keys.has(boxKey(child)));
    if (found.length === 0) break;
    at = step.members ? groupOf(found, step.name, at) : found[0];
  }
  return at;
}

function pathTo(box) {
  return box ? [...pathTo(box.parent), box] : [];
}

/** In a young JVM the start-up would leave the requests no room. */
function firstFocus(root) {
  const served = root.children.filter((box) => box.kind === "endpoint" && box.name !== "<none>");
  const outside = ratio(root.children.find((box) => box.name === "<none>")?.ms, root.ms);
  return served.length > 0 && outside > 0.5 ? groupOf(served, `In requests. The other ${percent(outside)} is outside any`, root) : root;
}

const sliver = (box, _, all) => el("i." + box.kind, {style: {flex: box.ms / all[0].ms * 100, "--hue": boxHue(box)}});

/** The methods below a box that have no sibling. */
function chainBelow(box) {
  const chain = [];
  for (let at = box; at.children.length === 1 && at.children[0].kind === "method"; at = at.children[0]) chain.push(at.children[0]);
  return chain;
}

/** The width as it was measured, so that a new drawing of the page starts with it. */
let flamePixels = null;

function flameSection() {
  const root = adoptBoxes(view.flame);
  if (root.children.length === 0) return null;
  const allExact = !root.children.some((box) => box.estimate);
  const shareOf = (box) => about(box === root || allExact && !box.estimate, percent(ratio(box.ms, root.ms)));
  const timeOf = (box) => about(!box.estimate, duration(box.ms));
  const HINT = "Choose a box to zoom in and see its lines, or a statement to open it. The arrow keys move, and Escape goes back.";
  const caption = el("p.note.flame-caption", HINT);
  const graph = el("div.flame", {role: "group", "aria-label": "Flame graph", onkeydown: move});
  const details = el("div.flame-detail");
  let pixels = flamePixels ?? Math.min(innerWidth, 1400) - 80;
  let focus = root;
  let placed = []; // Depth first: a box is followed by what stands under it.

  /** Where not all fits, a method's own name says more than its class, and a statement's table more than its columns. */
  function label(box, width) {
    const name = boxName(box);
    if (box.kind === "endpoint") return [el("b", shareOf(box)), " ", name];
    if (box.members && width < 1) return [box.members.map(sliver), el("span", name)];
    const forms = [name, ...box.kind === "method" ? [name.replace(/^.*(?=\.)/, "")] : box.labels ?? []];
    return forms.find((form) => (form.length + 2) * FLAME_CHAR_PX <= width * pixels) ?? forms.at(-1);
  }

  /** Returns the top of the row below. */
  function place(box, top, left, width) {
    const description = `${shareOf(box)}, ${timeOf(box)}: ${boxName(box)}`;
    const describe = () => fill(caption, description);
    const height = (box.members?.[0] ?? box).kind === "endpoint" && width < 1 ? FLAME_ENDPOINT_PX : FLAME_ROW_PX;
    const style = {left: cssPercent(left), width: cssPercent(width), top: top + "px", height: height - 1 + "px", "--hue": boxHue(box)};
    const node = width * pixels < FLAME_LEAST_BUTTON_PX ? el("i.other", {title: description, style})
      : el(`button.${box.kind}${box.members && width < 1 ? ".smaller" : ""}`,
        {tabindex: -1, title: description, style, onclick: () => choose(box), onfocus: describe, onmouseenter: describe}, label(box, width));
    placed.push({box, top, bottom: top + height, node});
    return top + height;
  }

  function placeBelow(box, top, left, width) {
    const chain = chainBelow(box);
    if (chain.length >= FLAME_CHAIN && box !== focus && box.kind === "method") {
      const between = {kind: "other", name: `… ${plural(chain.length - 1, "method")} …`, ms: box.ms, estimate: true, opens: box};
      return placeBelow(chain.at(-1), place(chain.at(-1), place(between, top, left, width), left, width), left, width);
    }
    const widthOf = (child) => width * child.ms / box.ms;
    const narrow = tooNarrow(box, width);
    for (const child of box.children.filter((each) => !narrow.includes(each))) {
      const below = place(child, top, left, widthOf(child));
      if (box === focus && chain.length > 0) placeChain(chain.slice(1), child, below);
      else placeBelow(child, below, left, widthOf(child));
      left += widthOf(child);
    }
    if (narrow.length === 0) return;
    const smaller = groupOf(narrow, `${whole(narrow.length)} smaller`, box);
    place(smaller, top, left, widthOf(smaller));
  }

  /** Under the chosen box every method of a chain shows. */
  function placeChain(chain, first, top) {
    const below = chain.reduce((at, box) => place(box, at, 0, 1), top);
    placeBelow(chain.at(-1) ?? first, below, 0, 1);
  }

  function tooNarrow(box, width) {
    return box.children.filter((child) => width * child.ms / box.ms * pixels < FLAME_LEAST_PX);
  }

  function choose(box) {
    const row = box.kind === "statement" && rowOf(box);
    if (row) location.hash = statementHref(row);
    else goTo(box.opens ?? box).focus({preventScroll: true});
  }

  function goTo(box) {
    flameTrail = pathTo(box);
    return zoom(box);
  }

  function zoom(to) {
    focus = to;
    const path = pathTo(focus);
    placed = [];
    placeBelow(focus, path.reduce((top, box) => place(box, top, 0, 1), 0), 0, 1);
    graph.style.height = most(placed, ({bottom}) => bottom) + "px";
    fill(graph, placed.map(({node}) => node));
    fill(details, boxDetail(focus));
    placed[path.length - 1].node.tabIndex = 0;
    return placed[path.length - 1].node;
  }

  function boxDetail(box) {
    const narrow = tooNarrow(box, 1);
    const columns = [numberColumn("Time", "ms", (_, one) => timeOf(one)), numberColumn("Share", "ms", (_, one) => shareOf(one))];
    const zoomLink = (one) => one.kind === "statement" ? statementLink(one)
      : el("button.link", {onclick: () => choose(one)}, el("code", boxName(one)));
    return [
      box.kind === "endpoint" && el("p", endpointLink(box.name), el("span.note", " has its statements and example requests.")),
      box.kind === "method" && el("p", el("code", box.name)),
      box.lines?.length > 0 && table({
        label: "Lines of the method",
        rows: box.lines.map((line) => ({...line, estimate: true})),
        columns: [wideColumn("Line", (line) => line.place, (line) => el("code", line.place)), ...columns],
      }),
      box.children.length === 0 && ["endpoint", "method"].includes(box.kind)
        && el("p.note", "The report has no room for what is below it. Its statements' details have their stacks."),
      narrow.length > 0 && table({
        label: "Smaller boxes",
        rows: narrow,
        firstRows: box === root ? 5 : 10,
        columns: [wideColumn("Too narrow to draw", boxName, zoomLink), ...columns],
      }),
    ];
  }

  function move(event) {
    const buttons = placed.filter(({node}) => node.matches("button"));
    const at = buttons.findIndex(({node}) => node === event.target);
    if (at < 0 || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const from = buttons[at];
    const level = buttons.filter(({top}) => top === from.top);
    const to = {
      ArrowUp: buttons.slice(0, at).findLast(({top}) => top < from.top),
      ArrowDown: buttons[at + 1]?.top > from.top && buttons[at + 1],
      ArrowLeft: level[level.indexOf(from) - 1],
      ArrowRight: level[level.indexOf(from) + 1],
    }[event.key];
    if (!to) return;
    buttons.forEach(({node}) => node.tabIndex = node === to.node ? 0 : -1);
    to.node.focus();
  }

  new ResizeObserver(() => {
    if (graph.clientWidth === 0 || graph.clientWidth === pixels) return;
    pixels = flamePixels = graph.clientWidth;
    const hadFocus = graph.contains(document.activeElement);
    const button = zoom(focus);
    if (hadFocus) button.focus({preventScroll: true});
  }).observe(caption);
  zoom(flameTrail ? followTrail(root) : firstFocus(root));
  const page = section("code", "Calling code",
    ["Database time by endpoint, and by the application's methods as sampled stacks tell. ", wholeRunMark()],
    el("div.card.padded", graph, caption), details);
  page.addEventListener("keydown", (event) => event.key === "Escape" && goTo(root).focus());
  return page;
}
