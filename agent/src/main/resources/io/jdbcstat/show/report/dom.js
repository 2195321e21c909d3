// Builds elements. Every string becomes a text node or an attribute's value, never markup.

/** Spells out what would act rather than show: controls, direction marks, halves of surrogate pairs. */
function visible(text) {
  return String(text).replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (char) =>
    JSON.stringify(char).length > char.length + 2
      ? JSON.stringify(char).slice(1, -1)
      : "\\u" + char.codePointAt(0).toString(16).padStart(4, "0"));
}

/** el("a.quiet", {href, onclick, style: {width}}, ...children); the properties may be left out. */
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(properties)) {
    if (value == null) continue;
    if (key === "style") Object.entries(value).forEach((entry) => node.style.setProperty(...entry));
    else if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, visible(value));
  }
  return fill(node, children);
}

/** Replaces the children. Nulls and falses are left out, so that a part can be conditional. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) node.append(child instanceof Node ? child : visible(child));
  }
  return node;
}

function section(id, title, note, ...content) {
  return el("section", {id, "data-title": title, tabindex: -1},
    el("header", el("h2", title), note && el("p.note", note)), content);
}

/** A titled part of a detail. */
const part = (title, ...content) => el("div.part", el("h3", title), content);

const badge = (text, tone = "plain", title = null) => el("span.badge." + tone, {title}, text);

/** A list of [name, value] pairs; those without a value are left out. */
function facts(pairs) {
  return el("dl.facts", pairs.filter(([, value]) => value != null && value !== false)
    .map(([name, value]) => el("div", el("dt", name), el("dd", value))));
}

/** Content behind a summary. It is built when it is first opened. The method unfold says whether it was closed. */
function fold(summary, build) {
  const node = el("details", el("summary", summary));
  const complete = () => node.children.length > 1 || node.append(el("div", build()));
  node.addEventListener("toggle", complete);
  node.unfold = () => {
    const wasClosed = !node.open;
    node.open = true;
    complete();
    return wasClosed;
  };
  return node;
}
