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

// The second click of a double click on a link lands on the dialog that the first has opened.
let pressedInDetail = false;
for (const type of ["mousedown", "click"]) {
  detail.addEventListener(type, (event) => {
    pressedInDetail ||= event.detail <= 1;
    if (pressedInDetail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}

/** The section whose table lists what is shown, and the link to it there. */
let shown = null;
let stepped = false;

/** Returns {title, content, section, link} for an address that asks for a detail. */
function detailAt(address) {
  const missing = (what) => el("p.warning", isHistory() ? `This period has no ${what}.`
    : `This report has no ${what}. It may have been reset or evicted, or be from another JVM.`);
  if (address.place === "endpoint") {
    const endpoint = endpointsByName.get(address.fields.name);
    const content = endpoint ? endpointDetail(endpoint) : missing("endpoint " + (address.fields.name ?? "without a name"));
    return {title: "Endpoint", content, section: "endpoints", link: endpoint && endpointHref(endpoint)};
  }
  const row = rowAt(address);
  const content = row ? statementDetail(row) : missing(["statement " + address.place, address.fields.db, address.fields.user].filter(Boolean).join(", "));
  return {title: "Statement", content, section: "statements", link: row && statementHref(row)};
}

function fillDetail(address) {
  shown = detailAt(address);
  fill(detailTitle, shown.title);
  fill(detailBody, shown.content);
  // Disabling a button would take the focus from it.
  stepButtons.forEach((button, at) => button.ariaDisabled = !neighbourHref(2 * at - 1));
}

function showDetail(address) {
  fillDetail(address);
  const inHeader = detail.open && detail.firstChild.contains(document.activeElement);
  if (!detail.open) {
    pressedInDetail = false;
    detail.showModal();
  }
  detailBody.scrollTop = 0;
  if (!inHeader) detailBody.focus();
}

/** The steps of the browser's history since the page had no detail open; 0 if it was loaded with one. */
const detailDepth = () => history.state?.detailDepth ?? 0;
let lastDepth = detailDepth();

/** The period to keep while the browser goes back to before the detail. */
let closingWith = null;

function onNewAddress() {
  const {place, fields} = readAddress();
  if (history.state == null && isDetail({place})) history.replaceState({detailDepth: !detail.open ? 1 : lastDepth && lastDepth + 1}, "");
  lastDepth = detailDepth();
  if (!closingWith) return followAddress();
  replaceAddress(href(place, fields, closingWith));
  closingWith = null;
  // The browser has scrolled to where the detail was opened, and the reader may have moved on from there.
  if (document.activeElement.closest("tr")) document.activeElement.scrollIntoView({block: "nearest"});
}

/** Goes back rather than on, so that a closed detail leaves no step for Back. */
function closeDetail(event) {
  event.preventDefault();
  if (detailDepth() === 0) return replaceAddress(href());
  closingWith = choice;
  history.go(-detailDepth());
  hideDetail();
}

/** The focus goes back to where it came from, unless the reader has moved on from there. */
function hideDetail() {
  if (!detail.open) return;
  detail.close();
  const lost = document.activeElement === document.body || detail.contains(document.activeElement);
  const at = shownHrefs().indexOf(shown.link);
  if ((stepped || lost) && at >= 0) {
    shownTable().showRows(at + 1);
    rowLinks(shownTable())[at].focus({preventScroll: !stepped});
  }
  stepped = false;
}

const shownTable = () => document.querySelector(`#${shown.section} .table`);
const shownHrefs = () => shownTable()?.hrefs() ?? [];

/** In the table's order, whether or not the rows are drawn. A row that the table does not list has no neighbours. */
function neighbourHref(by) {
  const hrefs = shownHrefs();
  return hrefs.includes(shown.link) && hrefs[hrefs.indexOf(shown.link) + by];
}

function stepDetail(by) {
  const address = neighbourHref(by);
  if (!address) return;
  stepped = true;
  replaceAddress(address);
}

/** Leads from the sums of history to what only the running JVM has. */
function wholeRunLink(place, fields = {}) {
  return report !== base && [" ", el("a", {href: href(place, fields, {})}, "See the whole run"), "."];
}

/** Stands between the figures of the period and what its steps do not keep, which `notKept` names. */
function wholeRunDivider(notKept) {
  const {place, fields} = readAddress();
  if (isHistory()) return el("p.divider", `History keeps no ${notKept}.`, period !== wholeRun && " What follows is of the whole report.", wholeRunLink(place, fields));
  return period !== wholeRun && el("p.divider", "What follows is of the whole run: the steps of the chart do not keep it.");
}
