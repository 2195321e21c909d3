// The address holds all that was chosen, so a reload, Back and a copied link show the same thing:
//   #QUERYID?db=…&user=…   a statement        #endpoint?name=…   an endpoint        #pools   a section
// Each may add last=MINUTES, or from=INSTANT&to=INSTANT.

/** The address's period: {last}, {from, to} or, for the whole run, {}. Null until the page is drawn. */
let choice = null;

const isChosen = () => Object.keys(choice).length > 0;
const choiceOf = (span) => ({from: isoOf(span.from), to: isoOf(span.to)});

function href(place = "", fields = {}, when = choice) {
  const query = new URLSearchParams(Object.entries({...fields, ...when}).filter(([, value]) => value != null));
  return "#" + place + (query.size > 0 ? "?" + String(query).replaceAll("%3A", ":") : "");
}

/** A user that is not known is written as an empty one, since a missing field matches any. */
const statementHref = (row) => href(row.queryid, {db: row.db, user: row.user ?? "", toplevel: row.toplevel ? null : false});
const endpointHref = (endpoint) => href("endpoint", {name: endpoint.name});

/** Without an offset it is UTC, as on the command line. A plus sign that was typed as it is arrives as a blank. */
function parseInstant(typed) {
  const [, date, time = "00:00", offset = "Z"] = typed.toUpperCase().match(/^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+))?(Z|[ +-]\d\d:\d\d)?$/) ?? [];
  return date ? Date.parse(`${date}T${time}${offset.replace(" ", "+")}`) : NaN;
}

/** The time that a choice asks for; null for the whole run. The last minutes are whole ones, and the running one. */
function spanAsked({last, from, to}, now) {
  if (last) return {from: Math.max(0, stepStart(now - last * MINUTE)), to: now};
  return from || to ? {from: from ? parseInstant(from) : 0, to: to ? parseInstant(to) : now} : null;
}

function readAddress() {
  const [, place, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const {last, from, to, ...fields} = Object.fromEntries(new URLSearchParams(query));
  const asked = last ? {last} : {...from && {from}, ...to && {to}};
  const span = spanAsked(asked, jvmNow());
  const unreadable = span && !(span.from < span.to);
  return {place, fields, choice: unreadable ? {} : asked, unreadable};
}

function rowAt({place, fields}) {
  const wanted = {queryid: place.toLowerCase(), db: fields.db, user: fields.user === "" ? null : fields.user};
  return findRow({...wanted, toplevel: fields.toplevel !== "false"}) ?? findRow(wanted);
}

/** Goes to an address without a step in the history, and without scrolling. */
function replaceAddress(address) {
  history.replaceState(history.state, "", address === "#" ? location.href.split("#")[0] : address);
  followAddress();
}

/** Back undoes it, unless it happens inside a detail, which Back closes. */
function choosePeriod(when) {
  const {place, fields} = readAddress();
  if (!detail.open) history.pushState(null, "");
  replaceAddress(href(place, fields, when));
}

const LAST_CHOICES = [[5, "5 minutes"], [15, "15 minutes"], [60, "hour"], [360, "6 hours"], [1440, "day"], [10080, "7 days"], [43200, "30 days"]];

/** Pairs of a choice and its name. Only the agent knows whether it has more than a day. */
function periodChoices() {
  const {steps, run} = base;
  const all = steps.length > 0 && {from: steps[0].slot.from, to: steps.at(-1).slot.to};
  const choices = [
    [{}, base.snapshot.coverage?.of_period ? "Whole period" : "Whole run"],
    ...LAST_CHOICES.filter(([minutes]) => all && (minutes + 1) * MINUTE < all.to - all.from || served && minutes * MINUTE >= DAY)
      .map(([minutes, name]) => [{last: minutes}, "Last " + name]),
    all && steps[0].from < run.from && [{from: isoOf(steps[0].from)}, "With earlier runs"],
  ].filter(Boolean);
  if (choices.some(([each]) => href("", {}, each) === href())) return choices;
  return [...choices, [choice, choice.last ? `Last ${choice.last} min` : spanText(spanAsked(choice, jvmNow()), false)]];
}

const periodChoice = () => el("select.period", {
  "aria-label": "Period",
  onchange: (event) => choosePeriod(Object.fromEntries(new URLSearchParams(event.target.value))),
});

/** A menu that is open closes when its options are replaced, so those that are right stay. */
function updatePeriodChoices() {
  const options = periodChoices().map(([each, name]) => [String(new URLSearchParams(each)), name]);
  for (const select of document.querySelectorAll("select.period")) {
    if (select.textContent !== options.map(([, name]) => name).join("")) fill(select, options.map(([value, name]) => el("option", {value}, name)));
    const value = String(new URLSearchParams(choice));
    if (select.value !== value) select.value = value;
    select.hidden = options.length < 2;
  }
}
