// The sortable table that every section uses. It draws only its first rows, which keeps 5,000 of them quick. On a
// narrow screen the style sheet turns each row into a card.

/** A column is {title, value, show, kind, help}: it sorts by value(row) and shows show(row). */
const textColumn = (title, value, show = value) => ({title, value, show: (row) => show(row) ?? UNKNOWN, kind: "text"});

/** The one column that names the row, and takes the width that is left. */
const wideColumn = (...how) => ({...textColumn(...how), kind: "wide"});

function numberColumn(title, field, format, help) {
  const value = typeof field === "string" ? (row) => row[field] : field;
  return {title, value, show: (row) => format(value(row), row), kind: "number", help};
}

/** Left out where there is no room for it; the row's detail has the figure. */
const minor = (column) => ({...column, kind: column.kind + ".minor"});

/** False where the column would hold only dashes, as a percentile's does in a period that keeps none. */
const ifKnownIn = (rows, column) => rows.some((row) => column.value(row) != null) && column;

const timeColumn = (title, field, help) => numberColumn(title, field, duration, help);
const shareColumn = (title, field, help, text = percent) =>
  numberColumn(title, field, (share, row) => [meter(share), el("span.share", text(share, row))], help);

// Each marks its figure by what `row` says of itself. A sum can be a lower bound; a mean or a percentile is then an estimate.
const marked = (format) => (value, row) => about(row.exact || !value, format(value));
const markedSum = (format) => (value, {exact, partial}) => bounded({exact: exact || !value, partial}, format(value));
const estimatedTime = marked(duration);
const estimatedCount = markedSum(count);
const estimatedTotal = markedSum(duration);
const percentileTime = (ms, figures) => estimatedTime(ms, {exact: figures.exact && !figures.sampledDurations});
const maxTime = (ms, figures) => percentileTime(ms, {...figures, exact: figures.exact && figures.exactMax});
const alwaysEstimated = (format) => (value, row) => bounded({exact: !value, partial: row?.partial}, format(value));

/** For what is counted in full, whatever is sampled. */
const countedInFull = (value, row) => bounded({exact: true, partial: row?.partial}, count(value));
const failures = (value, row) => el(value > 0 ? "span.failed" : "span.note", countedInFull(value ?? 0, row));

/** The order that the reader chose, by the table's label. It outlasts a change of period. */
const chosenOrders = new Map();

/**
 * Returns the element, with the methods at the end. `sortBy` is a column's title; a column that is false is left out.
 * hrefOf(row) is the address of a row's detail.
 */
function table({label, columns, rows, sortBy, hrefOf, firstRows = 10, empty = "Nothing to show."}) {
  const MORE_ROWS = 200;
  columns = columns.filter(Boolean);
  let order = chosenOrders.get(label) ?? {title: sortBy, descending: true};
  let limit = firstRows;
  let sorted;

  const headers = columns.map((column) => el("th." + column.kind, {scope: "col"},
    el("button", {title: column.help, onclick: () => sortOn(column)}, column.title)));
  const body = el("tbody");
  const status = el("span.note", {role: "status"});
  const more = el("button.more", {onclick: showMore}, "Show more");
  const footer = el("footer", status, more);

  function sortOn({title, kind}) {
    order = {title, descending: title === order.title ? !order.descending : kind.startsWith("number")};
    chosenOrders.set(label, order);
    draw();
  }

  function showMore() {
    const firstNew = limit;
    limit += MORE_ROWS;
    draw();
    body.rows[firstNew]?.querySelector("a, button, summary")?.focus({preventScroll: true});
  }

  function compare([a], [b]) {
    if (a == null || b == null) return (a == null) - (b == null);
    return (order.descending ? -1 : 1) * (a < b ? -1 : a > b ? 1 : 0);
  }

  function draw() {
    const sortColumn = columns.find((column) => column.title === order.title);
    sorted = sortColumn ? rows.map((row) => [sortColumn.value(row), row]).sort(compare).map(([, row]) => row) : rows;
    headers.forEach((header, at) => header.ariaSort =
      columns[at] !== sortColumn ? null : order.descending ? "descending" : "ascending");
    fill(body, sorted.slice(0, limit).map((row) => el("tr", columns.map((column) =>
      el("td." + column.kind, {"data-title": column.title}, column.show(row))))));
    more.hidden = rows.length <= limit;
    footer.hidden = more.hidden && rows.length > 0;
    fill(status, rows.length === 0 ? empty : `${whole(Math.min(limit, rows.length))} of ${whole(rows.length)} shown`);
  }

  /** Says whether that took more rows. */
  function showRows(number) {
    const isMore = number > limit;
    if (isMore) {
      limit = number;
      draw();
    }
    return isMore;
  }

  function setRows(changed, whyNone) {
    rows = changed;
    empty = whyNone;
    limit = firstRows;
    draw();
  }

  draw();
  const grid = el("table", {"aria-label": label}, el("thead", el("tr", headers)), body);
  return Object.assign(el("div.table", el("div.scroll", grid), footer),
    {setRows, showRows, shownRows: () => limit, hrefs: () => sorted.map(hrefOf)});
}

/** The links that name a table's rows. */
const rowLinks = (list) => [...list.querySelectorAll("td.wide > a")];

/** The link `by` rows after the one at index `from`, which may mean drawing more rows. */
function neighbourLink(list, from, by) {
  if (from + by === rowLinks(list).length) list.querySelector(".more:not([hidden])")?.click();
  return rowLinks(list)[from + by];
}
