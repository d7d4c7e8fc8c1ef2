// The maker's grid: moving through its cells, and asking the server to edit it at the cell that was tapped last.
import { all, on } from "../js/dom.js";

let chosen = null;

const placeOf = (cell) => ({
  table: cell.closest("table").dataset.table,
  row: cell.parentElement.rowIndex,
  column: cell.cellIndex,
});

// The mark outlasts the focus, which a button takes.
export function markChosen() {
  for (const cell of all("[data-chosen]")) delete cell.dataset.chosen;
  const grid = chosen && document.querySelector(`[data-table="${chosen.table}"]`);
  if (!grid) return;
  chosen.row = Math.min(chosen.row, grid.rows.length - 1);
  chosen.column = Math.min(chosen.column, grid.rows[0].cells.length - 1);
  grid.rows[chosen.row].cells[chosen.column].dataset.chosen = "";
}

// The mark follows what has moved, and goes to a new row or column.
function followEdit(part, edit) {
  const step = { back: -1, forward: 1, insert: part === "cell" ? 0 : 1 }[edit] ?? 0;
  const way = part === "row" ? "row" : "column";
  chosen[way] = Math.max(0, chosen[way] + step);
}

export function editGrids(redraw) {
  on("focusin", "[data-cells] td", (cell) => {
    chosen = placeOf(cell);
    markChosen();
  });
  on("click", "#maker [data-edit]", ({ dataset: { edit } }) => {
    const { table } = document.querySelector("[data-cells]").dataset;
    if (chosen?.table !== table) return redraw(`edit ${table} ${edit}`);
    redraw(`edit ${table} ${edit} ${chosen.row} ${chosen.column}`);
    followEdit(...edit.split(" "));
  });
  on("paste", "[data-cells] td", (cell, event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(pasted.trimEnd())) return;
    event.preventDefault();
    const { table, row, column } = placeOf(cell);
    redraw(`block ${table} ${row} ${column}`, { pasted });
  });
}

// Up, down and Enter move through the cells, as in a spreadsheet.
on("keydown", "[data-cells] td", (cell, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  const row = step && cell.closest("table").rows[cell.parentElement.rowIndex + step];
  if (!row) return;
  event.preventDefault();
  row.cells[cell.cellIndex].firstElementChild.select();
});
