// The address holds all that was chosen, so a reload, Back and a copied link show the same thing:
//   #QUERYID?db=…&user=…   a statement        #endpoint?name=…   an endpoint        #pools   a section
// Each may add last=MINUTES.

function href(place = "", fields = {}, last = period.last) {
  const query = new URLSearchParams(Object.entries({...fields, last}).filter(([, value]) => value != null));
  return "#" + place + (query.size > 0 ? "?" + query : "");
}

/** A user that is not known is written as an empty one, since a missing field matches any. */
const statementHref = (row) => href(row.queryid, {db: row.db, user: row.user ?? "", toplevel: row.toplevel ? null : false});
const endpointHref = (endpoint) => href("endpoint", {name: endpoint.name});

function readAddress() {
  const [, place, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const {last, ...fields} = Object.fromEntries(new URLSearchParams(query));
  // A period that covers the whole run is not offered, but a link may be older than a reset.
  return {place, fields, period: periods.findLast((each) => last > 0 && each.last >= Number(last)) ?? wholeRun};
}

function rowAt({place, fields}) {
  const wanted = {queryid: place.toLowerCase(), db: fields.db, user: fields.user === "" ? null : fields.user};
  return findRow({...wanted, toplevel: fields.toplevel !== "false"}) ?? findRow(wanted);
}

/** Goes to an address without a step in the history, and without scrolling. */
function replaceAddress(address) {
  history.replaceState(null, "", address === "#" ? location.href.split("#")[0] : address);
  followAddress();
}

function periodChoice() {
  const label = (each) => each === wholeRun ? "Whole run" : "Since " + clock(each.start);
  const choose = (event) => {
    const {place, fields} = readAddress();
    replaceAddress(href(place, fields, periods[event.target.selectedIndex].last));
  };
  return el("select.period", {"aria-label": "Period", hidden: periods.length > 1 ? null : "", onchange: choose},
    periods.map((each) => el("option", label(each))));
}

/** Marks what the minutes do not keep, while the page shows some of them. */
const wholeRunMark = () => period !== wholeRun && badge("whole run", "busy", "The recent minutes do not keep this");
