// The dialog that shows the statement or the endpoint which the address names. Its header stays while the content
// changes, and so keeps the focus.

const detailTitle = el("h2", {id: "detail-title"});
const detailBody = el("div.detail", {tabindex: -1});
const stepButtons = [["Previous", -1, "k"], ["Next", 1, "j"]].map(([text, by, key]) =>
  el("button", {onclick: () => stepDetail(by), title: "Key: " + key}, text));
const detail = el("dialog",
  {
    "aria-labelledby": "detail-title",
    oncancel: closeDetail,
    // Not on a click, which is also how a selection of text ends when it is dragged past the edge.
    onmousedown: (event) => event.target === detail && closeDetail(event),
  },
  el("header", detailTitle, periodChoice(), stepButtons, el("button", {onclick: closeDetail, title: "Key: Escape"}, "Close")),
  detailBody);

/** The section whose table lists what is shown, and the link to it there. */
let shown = null;
let stepped = false;

/** Returns {title, content, section, link} for an address that asks for a detail. */
function detailAt(address) {
  const missing = (what) => el("p.warning", `This report has no ${what}. It may have been reset or evicted, or be from another JVM.`);
  if (address.place === "endpoint") {
    const endpoint = endpointsByName.get(address.fields.name);
    const content = endpoint ? endpointDetail(endpoint) : missing("endpoint " + (address.fields.name ?? "without a name"));
    return {title: "Endpoint", content, section: "endpoints", link: endpoint && endpointHref(endpoint)};
  }
  const row = rowAt(address);
  const content = row ? statementDetail(row) : missing(["statement " + address.place, address.fields.db, address.fields.user].filter(Boolean).join(", "));
  return {title: "Statement", content, section: "statements", link: row && statementHref(row)};
}

function showDetail(address) {
  shown = detailAt(address);
  fill(detailTitle, shown.title);
  fill(detailBody, shown.content).scrollTop = 0;
  const inHeader = detail.open && detail.firstChild.contains(document.activeElement);
  if (!detail.open) detail.showModal();
  if (!inHeader) detailBody.focus();
}

function closeDetail(event) {
  event.preventDefault();
  replaceAddress(href());
}

/** The focus goes back to where it came from, unless the reader has moved on from there. */
function hideDetail() {
  if (!detail.open) return;
  detail.close();
  const lost = document.activeElement === document.body || detail.contains(document.activeElement);
  if (stepped || lost) rowLinks(shownList())[shownIndex()]?.focus();
  stepped = false;
}

const shownList = () => document.getElementById(shown.section) ?? el("div");
const shownIndex = () => rowLinks(shownList()).findIndex((link) => link.getAttribute("href") === shown.link);

function stepDetail(by) {
  const link = neighbourLink(shownList(), shownIndex(), by);
  if (!link) return;
  stepped = true;
  replaceAddress(link.getAttribute("href"));
}

/** Stands between the figures of the chosen minutes and what no minute keeps. */
function wholeRunDivider() {
  return period !== wholeRun && el("p.divider", "What follows is of the whole run: the recent minutes do not keep it.");
}
