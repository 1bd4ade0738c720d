// The address holds the filters and the order, so that Back and a shared link restore them.
const form = document.querySelector("form"), table = document.querySelector(".listing");
const controls = [...form.elements].filter(control => control.name), headings = [...table.rows[0].cells];
const collator = new Intl.Collator("en", {numeric: true});

/** Each row's values by column: text, a number, or NaN if unknown. */
const records = [...table.tBodies[0].rows].map(row => {
  const value = cell => "key" in cell.dataset ? parseFloat(cell.dataset.key) : cell.textContent;
  return {row, ...Object.fromEntries(headings.map((heading, at) => [heading.dataset.column, value(row.cells[at])]))};
});
const address = () => new URLSearchParams(location.hash.slice(1));
let shown = records;

function addressWith(changes) {
  const state = address();
  for (const [name, value] of Object.entries(changes)) value === "" ? state.delete(name) : state.set(name, value);
  return `#${state}`.replaceAll("%2C", ",");
}

/** Successive changes of one `kind`, such as the letters of a name, make one step of the history. */
function go(changes, kind = null) {
  history[kind && history.state === kind ? "replaceState" : "pushState"](kind, "", addressWith(changes));
  show();
}

function passes(record, {name, type, value}) {
  if (value === "" || name === "sort") return true;
  if (name.startsWith("min_")) return record[name.slice(4)] >= Number(value);
  if (name.startsWith("max_")) return record[name.slice(4)] <= Number(value);
  return type === "search" ? record[name].toLowerCase().includes(value.trim().toLowerCase()) : record[name] === value;
}

function show() {
  const sort = form.elements.sort.value, column = sort.replace(/^-/, ""), sign = sort === column ? 1 : -1;
  const compare = (a, b) => // unknown values go last in either direction
    typeof a === "string" ? sign * collator.compare(a, b) : isNaN(a) - isNaN(b) || sign * (a - b) || 0;
  const ordered = column ? [...records].sort((first, second) => compare(first[column], second[column])) : records;
  for (const record of records) record.row.hidden = !controls.every(control => passes(record, control));
  // Moving a row takes the focus from its checkbox.
  if (ordered.some(({row}, at) => row !== table.tBodies[0].rows[at])) {
    table.tBodies[0].append(...ordered.map(({row}) => row));
  }
  for (const heading of headings) {
    const direction = sign > 0 ? "ascending" : "descending";
    heading.setAttribute("aria-sort", heading.dataset.column === column ? direction : "none");
  }
  shown = ordered.filter(({row}) => !row.hidden);
  document.querySelector("#count").textContent =
    shown.length ? `Showing ${shown.length} of ${records.length}` : "No code passes these filters";
  fitTables();
  table.dispatchEvent(new Event("shown"));
}

function restore() {
  for (const control of controls) {
    control.value = address().get(control.name) ?? "";
    if (control.selectedIndex < 0) control.value = "";
  }
  show();
}

form.addEventListener("submit", event => event.preventDefault());
form.addEventListener("input", ({target}) => go({[target.name]: target.value}, target.options ? null : target.name));
document.querySelector("#clear").addEventListener("click", () => {
  form.reset();
  go(Object.fromEntries(controls.map(({name}) => [name, ""])));
});
for (const heading of headings) {
  heading.addEventListener("click", () => {
    const column = heading.dataset.column, sort = form.elements.sort;
    sort.value = sort.value === column ? `-${column}` : column;
    go({sort: sort.value});
  });
}
addEventListener("hashchange", restore);
restore();
