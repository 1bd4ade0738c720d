"use strict";

/** Turn each table that is wider than the page into a card for each row, so that no number is cut off. */
function fitTables() {
  const tables = [...document.querySelectorAll("table")];
  tables.forEach(table => table.classList.remove("stacked"));
  for (const table of tables.filter(table => table.offsetWidth > table.parentElement.clientWidth)) {
    const headings = [...table.rows[0].cells].map(cell => cell.textContent);
    for (const row of table.tBodies[0].rows) {
      for (const cell of row.querySelectorAll("td:not([colspan])")) cell.dataset.label = headings[cell.cellIndex];
    }
    table.classList.add("stacked");
  }
}

/** Draw now, and whenever the page's width changes. Scrolling on a phone changes only the height. */
function onResize(draw) {
  let width = document.body.clientWidth;
  draw();
  new ResizeObserver(() => {
    if (width === document.body.clientWidth) return;
    width = document.body.clientWidth;
    requestAnimationFrame(draw);
  }).observe(document.body);
}

onResize(fitTables);
