// Statements and endpoints, as they are named wherever they appear.

const SQL_WORDS = "select|from|where|insert|into|values|update|set|delete|merge|call|with|join|left|right|inner|outer"
  + "|on|and|or|not|in|is|null|as|order|group|by|having|limit|offset|fetch|for|union|distinct|like|between|exists"
  + "|case|when|then|else|end|returning|create|alter|drop|table|index|asc|desc";
const SQL_TOKEN = new RegExp(`("[^"]*"|\\?|(?<![\\w.])(?:${SQL_WORDS})(?![\\w.]))`, "i");

function sql(text) {
  return el("code.sql", text.split(SQL_TOKEN).map((piece, index) =>
    index % 2 === 0 || piece.startsWith('"') ? piece : el(piece === "?" ? "span.bind" : "span.keyword", piece)));
}

/** A statement that was evicted has left only its id. */
const shortSql = (queryid) => texts.get(queryid)?.short ?? (/^0+$/.test(queryid) ? "<other>" : `<${queryid}, whose text is no longer kept>`);

/** `key` is all or part of a row's key. A statement that has no row, such as one still running, is only text. */
function statementLink(key) {
  const row = findRow(key);
  return el(row ? "a.statement" : "div.statement", {href: row && statementHref(row)}, sql(shortSql(key.queryid)));
}

function endpointLink(name) {
  const endpoint = endpointsByName.get(name);
  return name && el(endpoint ? "a.endpoint" : "span.endpoint", {href: endpoint && endpointHref(endpoint), title: name}, shortEndpoint(name));
}

/** What tells a row from others with the same text. */
function keyBadges(row) {
  return [
    databases.length > 1 && row.db !== "" && badge(row.db),
    users.length > 1 && row.user != null && badge("user " + row.user),
    !row.toplevel && badge("nested", "plain", "Ran inside another statement, whose time includes it"),
  ];
}
