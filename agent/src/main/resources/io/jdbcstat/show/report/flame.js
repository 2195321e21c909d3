// Execute time by calling code: outermost frames on top, statements at the bottom.

const FLAME_ROW_PX = 23;
const FLAME_LEAST_PX = 32;
const FLAME_MAX_FRAMES = 200;

/** Every row's whole time is in the tree; what no stack accounts for stands under a box that says so. */
function flameTree(rows) {
  const box = (name, kind, parent) => ({name, kind, parent, ms: 0, children: new Map()});
  const root = box("All statements", "gap", null);
  function add(row, gap, frames, ms) {
    if (!(ms > 0)) return;
    let node = root;
    root.ms += ms;
    const descend = (key, name, kind) => {
      if (!node.children.has(key)) node.children.set(key, box(name, kind, node));
      node = node.children.get(key);
      node.ms += ms;
    };
    if (gap) descend(gap, gap, "gap");
    const own = frames.filter((line) => !libraryFrames.has(line));
    (own.length > 0 ? own : frames.slice(0, 1)).slice(0, FLAME_MAX_FRAMES).reverse().forEach((line) => descend(line, line, "code"));
    descend(row, shortSql(row.queryid), "query");
    node.row = row;
  }
  for (const row of rows) {
    const sitesMs = sum(row.call_sites, (site) => site.total_exec_time);
    const scale = Math.min(1, ratio(row.total_exec_time, sitesMs));
    for (const site of row.call_sites) {
      const pathsMs = sum(site.stacks, (path) => path.total_exec_time);
      const pathScale = scale * Math.min(1, ratio(site.total_exec_time, pathsMs));
      site.stacks.forEach((path) => add(row, null, pathFrames(path), pathScale * path.total_exec_time));
      add(row, "Callers not kept", [site.frame], scale * (site.total_exec_time - pathsMs));
    }
    add(row, "No stack sampled", [], row.total_exec_time - sitesMs);
  }
  joinChains(root);
  return root;
}

/** Frames that only lead on to one another, such as a chain of filters, share one box. It is named for the innermost. */
function joinChains(node) {
  const onlyChild = () => node.children.size === 1 ? node.children.values().next().value : null;
  node.outer = [];
  while (node.kind === "code" && onlyChild()?.kind === "code") {
    const child = onlyChild();
    node.outer.push(node.name);
    node.name = child.name;
    node.children = child.children;
  }
  for (const child of node.children.values()) {
    child.parent = node;
    joinChains(child);
  }
}

function boxLabel(node) {
  if (node.kind !== "code") return node.name;
  return shortFrame(node.name) + node.outer.toReversed().map((line) => " ‹ " + shortFrame(line)).join("");
}

/** One warm hue for each class. */
function frameHue(line) {
  const className = shortFrame(line).split(".")[0];
  return 8 + [...className].reduce((hash, char) => (hash * 31 + char.codePointAt(0)) % 9973, 0) % 42;
}

function flameSection() {
  const rows = statements.filter((row) => row.toplevel);
  if (!rows.some((row) => row.call_sites.length > 0)) return null;
  const root = flameTree(rows);
  const leastShare = FLAME_LEAST_PX / Math.min(innerWidth, 1400);
  const smaller = el("div");
  const HINT = "Choose a frame to zoom in, or a statement to open it. The arrow keys move.";
  const caption = el("p.note.flame-caption", HINT);
  const graph = el("div.flame", {role: "group", "aria-label": "Flame graph", onkeydown: move});
  let placed = []; // Depth first: a box is followed by what stands under it.

  function place(node, depth, left, width) {
    const description = `${about(false, percent(ratio(node.ms, root.ms)))}: ${boxLabel(node)}`;
    const describe = () => fill(caption, description);
    const button = el("button." + node.kind, {
      tabindex: -1,
      title: description,
      style: {left: cssPercent(left), width: cssPercent(width), top: depth * FLAME_ROW_PX + "px",
        "--hue": node.kind === "code" ? frameHue(node.name) : 0},
      onclick: () => choose(node),
      onfocus: describe,
      onmouseenter: describe,
    }, boxLabel(node));
    placed.push({depth, button});
    return button;
  }

  function placeChildren(node, depth, left, width) {
    const widthOf = (child) => width * child.ms / node.ms;
    const children = [...node.children.values()].sort((a, b) => b.ms - a.ms);
    const wide = children.filter((child) => widthOf(child) >= leastShare);
    for (const child of wide) {
      place(child, depth, left, widthOf(child));
      placeChildren(child, depth + 1, left, widthOf(child));
      left += widthOf(child);
    }
    const joined = children.slice(wide.length);
    const rest = {name: `${whole(joined.length)} smaller`, kind: "gap", joined, ms: sum(joined, (child) => child.ms)};
    if (joined.length > 0) place(rest, depth, left, widthOf(rest));
  }

  function choose(node) {
    if (node.row) location.hash = statementHref(node.row);
    else if (node.joined) listAll(node.joined);
    else zoom(node).focus();
  }

  function listAll(nodes) {
    fill(smaller, table({
      label: "Smaller boxes",
      rows: nodes,
      firstRows: 25,
      columns: [
        wideColumn("Too narrow to draw", boxLabel, (node) =>
          node.row ? statementLink(node.row) : el("button.link", {onclick: () => choose(node)}, el("code", boxLabel(node)))),
        numberColumn("Share", (node) => ratio(node.ms, root.ms), alwaysEstimated(percent)),
      ],
    })).querySelector("td a, td button").focus();
  }

  function zoom(focus) {
    const path = [];
    for (let node = focus; node; node = node.parent) path.unshift(node);
    placed = [];
    fill(smaller);
    const focusButton = path.map((node, depth) => place(node, depth, 0, 1)).at(-1);
    placeChildren(focus, path.length, 0, 1);
    focusButton.tabIndex = 0;
    graph.style.height = (most(placed, ({depth}) => depth) + 1) * FLAME_ROW_PX + "px";
    fill(graph, placed.map(({button}) => button));
    return focusButton;
  }

  function move(event) {
    const from = placed.find(({button}) => button === event.target);
    if (!from) return;
    const level = placed.filter(({depth}) => depth === from.depth);
    const next = placed[placed.indexOf(from) + 1];
    const to = {
      ArrowUp: placed.slice(0, placed.indexOf(from)).findLast(({depth}) => depth === from.depth - 1),
      ArrowDown: next?.depth > from.depth && next,
      ArrowLeft: level[level.indexOf(from) - 1],
      ArrowRight: level[level.indexOf(from) + 1],
    }[event.key];
    if (event.key === "Escape") zoom(root).focus();
    if (event.key.startsWith("Arrow")) event.preventDefault();
    if (to) {
      placed.forEach(({button}) => button.tabIndex = button === to.button ? 0 : -1);
      to.button.focus();
    }
  }

  zoom(root);
  return section("code", "Calling code",
    ["Execute time by the code that asked for it, estimated from sampled stacks, without libraries' frames. ", wholeRunMark()],
    el("div.card.padded", graph, caption), smaller);
}
