const search = document.getElementById("search");
const kind = document.getElementById("kind");

function filterRows() {
  const wanted = search.value.trim().toLowerCase();
  for (const row of document.querySelectorAll("tr[data-model]")) {
    const isOfKind = !kind.value || row.dataset.kind === kind.value;
    row.hidden = !isOfKind || !row.dataset.model.toLowerCase().includes(wanted);
  }
}

function compareCells(a, b) {
  if ("number" in a.dataset) return a.dataset.number - b.dataset.number;
  return a.textContent.localeCompare(b.textContent);
}

function sortBy(header) {
  const table = header.closest("table");
  const column = header.cellIndex;
  const rows = [...table.tBodies[0].rows];
  const isMeasure = column > 0 && "number" in rows[0].cells[column].dataset;
  const ascending = header.ariaSort ? header.ariaSort === "descending" : !isMeasure;
  for (const other of table.tHead.rows[0].cells) other.ariaSort = null;
  header.ariaSort = ascending ? "ascending" : "descending";
  rows.sort((a, b) => (ascending ? 1 : -1) * compareCells(a.cells[column], b.cells[column]));
  table.tBodies[0].append(...rows);
}

search.addEventListener("input", filterRows);
kind.addEventListener("input", filterRows);
for (const button of document.querySelectorAll(".ranking th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
