// A table with a search above it.

/** What was typed, by the table's label. It outlasts a change of period. */
const searches = new Map();

/** wordsOf(row) lists what a row is found by. The spec also has `noMatch`. `caveat` is shown while something is typed. */
function searchable(hint, wordsOf, spec, caveat) {
  const list = table(spec);
  const note = el("span.note", caveat);
  const input = el("input", {type: "search", placeholder: hint, "aria-label": hint, oninput: refresh});
  const found = (row, words) => {
    row.searchText ??= wordsOf(row).join("\n").toLowerCase();
    return words.every((word) => row.searchText.includes(word));
  };
  function refresh() {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    searches.set(spec.label, input.value);
    note.hidden = words.length === 0;
    list.setRows(words.length === 0 ? spec.rows : spec.rows.filter((row) => found(row, words)),
      spec.rows.length === 0 ? spec.empty : spec.noMatch);
  }
  input.value = searches.get(spec.label) ?? "";
  refresh();
  return [el("div.tools", input, note), list];
}
