// Puts the sections together, and handles the theme, the keys and the address.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function toggleTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
  root.dataset.theme = dark ? "light" : "dark";
  drawAreas();
}

function saveSnapshot() {
  const href = URL.createObjectURL(new Blob([report.snapshotText.trimEnd(), "\n"], {type: "application/json"}));
  el("a", {href, download: view.left_out ? "jdbcstat-abridged.json" : "jdbcstat.json"}).click();
}

function goToSection(id) {
  const target = document.getElementById(id);
  target?.scrollIntoView();
  target?.focus({preventScroll: true});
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

const SECTION_IDS = ["incidents", "findings", "endpoints", "statements", "code", "activity", "timeout", "pools", "transactions", "sources", "agent"];
const isDetail = ({place}) => place !== "" && !SECTION_IDS.includes(place);

const nav = el("nav", {"aria-label": "Sections"});
const saveButton = el("button", {onclick: saveSnapshot});
const [heading, totals, sectionList] = [el("div"), el("div"), el("div")];
const main = el("main", el("div.overview", heading, liveWarning, loadChart, totals), sectionList);

function sections() {
  // Findings know nothing of a period, so what filled it comes before them.
  const findingsFirst = !isChosen() && !isHistory();
  return [
    incidentsSection(),
    findingsFirst && findingsSection(),
    endpointsSection(),
    statementsSection(),
    !findingsFirst && findingsSection(),
    flameSection(),
    // History keeps incidents, and no activity.
    (!isHistory() || snapshot.activity.length > 0) && activitySection(),
    timeoutSection(),
    poolsSection(),
    transactionsSection(),
    sourcesSection(),
    agentSection(),
  ].filter(Boolean);
}

/** Shows the agent's answer for the chosen period, or else what the base report has of it. */
function drawPage(answer) {
  usePeriod(answer ?? base, answer ? null : spanAsked(choice, base.run.to));
  keepingPlace(() => {
    const drawn = sections();
    document.title = visible(subject()) + " · jdbcstat";
    fill(nav, drawn.map(({id, dataset}) => sectionLink(id, dataset.title)));
    fill(saveButton, view.left_out ? "Save abridged JSON" : "Save JSON");
    saveButton.title = `The snapshot of the ${isHistory() ? "period" : "whole run"}, for the commands dump, diff and merge`;
    fill(heading, overviewHeading());
    fill(totals, overviewTotals());
    fill(sectionList, drawn);
    drawLoadChart();
    updatePeriodChoices();
    if (detail.open && isDetail(readAddress())) fillDetail(readAddress());
  });
}

async function followAddress() {
  const asked = readAddress().choice;
  const isFirst = !choice;
  if (isFirst || href("", {}, asked) !== href()) {
    choice = asked;
    live.dueAt = 0;
    const waits = served && isChosen();
    main.ariaBusy = waits || null;
    // A page that has nothing yet shows its own sums meanwhile.
    if (!waits || isFirst) drawPage(null);
    if (waits) {
      const answer = await fetchChosen(asked);
      if (choice !== asked) return;
      main.ariaBusy = null;
      drawPage(answer);
    } else if (served && !isFirst) {
      tick();
    }
  }
  const address = readAddress();
  if (isDetail(address)) showDetail(address);
  else hideDetail();
}

document.body.append(
  el("header.top", el("div",
    el("span.brand", bars("logo", [3, 5, 2].map((value) => ({value}))), "jdbcstat"),
    nav,
    liveButton,
    periodChoice(),
    saveButton,
    el("button", {onclick: toggleTheme, title: "Key: t"}, "Theme"))),
  main,
  detail);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", onNewAddress);
addEventListener("resize", drawLoadChart);
prefersDark.addEventListener("change", drawAreas);
if (served) startLive();
await followAddress();
[...sectionList.children].find((child) => child.id === readAddress().place)?.scrollIntoView();
