// Puts the sections together, and handles the theme, the keys and the address.

function toggleTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function saveSnapshot() {
  const href = URL.createObjectURL(new Blob([embedded.textContent], {type: "application/json"}));
  el("a", {href, download: "jdbcstat.json"}).click();
}

function goToSection(id) {
  const target = document.getElementById(id);
  target.scrollIntoView();
  target.focus({preventScroll: true});
}

const sectionLink = (id, text) => el("a", {href: href(id), onclick: () => goToSection(id)}, text);

/** The keys act on the endpoints while the focus is among them, and else on the statements. */
const focusedList = () => document.activeElement.closest("#endpoints") ?? document.getElementById("statements");

function stepThroughList(by) {
  const list = focusedList();
  const row = document.activeElement.closest("tr");
  const from = rowLinks(list).findIndex((link) => row?.contains(link));
  neighbourLink(list, from, from < 0 ? 1 : by)?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const typing = event.target.matches("input");
  const inList = event.target.closest("#statements, #endpoints");
  const step = (typing ? {Enter: 1} : {j: 1, k: -1})[event.key] || (inList && {ArrowDown: 1, ArrowUp: -1}[event.key]);
  if (step) (detail.open ? stepDetail : stepThroughList)(step);
  else if (!typing && event.key === "/" && !detail.open) focusedList().querySelector("input")?.focus();
  else if (!typing && event.key === "t") toggleTheme();
  else return;
  event.preventDefault();
}

const SECTION_IDS = ["findings", "endpoints", "statements", "code", "activity", "timeout", "pools", "transactions", "sources", "agent"];
const nav = el("nav", {"aria-label": "Sections"});
const main = el("main");

function drawPage() {
  const sections = [
    findingsSection(),
    endpointsSection(),
    statementsSection(),
    flameSection(),
    activitySection(),
    timeoutSection(),
    poolsSection(),
    transactionsSection(),
    sourcesSection(),
    agentSection(),
  ].filter(Boolean);
  fill(nav, sections.map(({id, dataset}) => sectionLink(id, dataset.title)));
  fill(main, overview(), sections);
  document.querySelectorAll("select.period").forEach((select) => select.selectedIndex = periods.indexOf(period));
}

function followAddress() {
  const address = readAddress();
  if (address.period !== period || !main.firstChild) {
    period = address.period;
    drawPage();
  }
  if (address.place === "" || SECTION_IDS.includes(address.place)) hideDetail();
  else showDetail(address);
}

document.title = visible(subject()) + " · jdbcstat";
document.body.append(
  el("header.top", el("div",
    el("span.brand", bars("logo", [3, 5, 2].map((value) => ({value}))), "jdbcstat"),
    nav,
    periodChoice(),
    el("button", {onclick: saveSnapshot, title: "For the commands dump, diff and merge"}, "Save JSON"),
    el("button", {onclick: toggleTheme, title: "Key: t"}, "Theme"))),
  main,
  detail);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
[...main.children].find((child) => child.id !== "" && child.id === readAddress().place)?.scrollIntoView();
