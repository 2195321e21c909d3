// Keeps the reader's place while the page is drawn anew: scrolling, focus, open folds and the rows that were shown.

/** What makes an element the same one in the next drawing, where its figures and its row's position may differ. */
function namedElements() {
  const link = (node) => node?.getAttribute("href")?.replace(/[?&](last|from|to)=[^&]*/g, "");
  const seen = new Map();
  const elements = new Map();
  for (const node of document.querySelectorAll(":is(main, .detail) :is(section, .table, .scroll, details, summary, pre, a, button, input), .detail")) {
    const holder = node.closest("tr, article");
    const label = node.matches("a") ? link(node) : node.matches("button") ? node.textContent
      : node.matches("details, summary") ? (node.querySelector("summary") ?? node).textContent : node.ariaLabel;
    const name = JSON.stringify([node.closest("section")?.id, link(holder?.querySelector("a")), node.tagName, node.className,
      node.matches("a") ? label : label?.replace(/[\d.,]+/g, "")]);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    elements.set(name + seen.get(name), node);
  }
  return elements;
}

function keepingPlace(redraw) {
  const focused = document.activeElement;
  const caret = focused.matches("input") && [focused.selectionStart, focused.selectionEnd];
  const before = [...namedElements()].map(([name, node]) =>
    ({name, node, open: node.open, rows: node.shownRows?.(), scroll: [node.scrollLeft, node.scrollTop]}));
  const anchor = scrollY > 0 && before.findLast(({node}) => node.matches("section") && node.getBoundingClientRect().top < innerHeight / 2);
  const anchorTop = anchor && anchor.node.getBoundingClientRect().top;
  const scrolled = scrollY;

  redraw();

  // More rows and opened folds bring further ones.
  let after;
  for (let grown = true; grown;) {
    after = namedElements();
    grown = before.filter(({name, open, rows}) => open ? after.get(name)?.unfold() : rows && after.get(name)?.showRows(rows)).length > 0;
  }
  for (const {name, node, scroll} of before) {
    if (scroll.some(Boolean)) after.get(name)?.scrollTo(...scroll);
    if (node !== focused) continue;
    after.get(name)?.focus({preventScroll: true});
    if (caret) after.get(name)?.setSelectionRange(...caret);
  }
  const anchored = anchor && after.get(anchor.name);
  const drift = anchored ? anchored.getBoundingClientRect().top - anchorTop : scrolled - scrollY;
  // Scrolling by nothing would still stop a swipe.
  if (Math.abs(drift) >= 1) scrollBy(0, drift);
}
