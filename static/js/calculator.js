// A chart's table and its die strip are controls of its form. The calculator has the same ones for the keyboard.
import { all, changed, isTick, on } from "./dom.js";
import { morphInside } from "./morph.js";
import { fill } from "./page.js";

function pick(form, picks, { toggles = true, again = false }) {
  for (const [name, value] of new URLSearchParams(picks)) {
    const inputs = all(`[name="${name}"]:not([type=hidden])`, form);
    const input = inputs.find((each) => !isTick(each) || each.value === value);
    if (!input) continue;
    if (input.type === "checkbox") input.checked = toggles ? !input.checked : input.checked;
    else if (input.type !== "radio") input.value = value;
    else (again && input.checked ? (inputs.find((each) => each.defaultChecked) ?? input) : input).checked = true;
  }
}

on("click", "[data-calculator] :is(th, td)", (cell) => {
  const form = cell.closest("form");
  const top = cell.closest("table").rows[0].cells[cell.cellIndex];
  const [row, column] = [cell.parentElement.dataset.picks, top.dataset.picks];
  if (!row && !column) return;
  const sameColumn = !column || top.matches(".lit");
  pick(form, row, { toggles: sameColumn || !cell.parentElement.querySelector(".lit-cell"), again: sameColumn });
  pick(form, column, { toggles: cell === top || !sameColumn });
  changed(form);
});

on("click", "[data-calculator] .face", (face, event) => {
  event.preventDefault();
  fill(face.form, { die: face.matches(".rolled") ? "" : face.value });
});

// Redrawn in place, a table keeps its scroll and its open footnotes.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.target.matches(".worked")) return;
  detail.shouldSwap = false;
  morphInside(detail.target, detail.serverResponse);
});

// A long table opens on its lit row, and a long list of charts on the open one.
export function showLit(chart) {
  for (const area of all(".grid .scroll", chart)) {
    area.scrollTop = (area.querySelector("tbody .lit")?.parentElement.offsetTop ?? 0) - area.clientHeight / 4;
  }
  chart.querySelector(".neighbours [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
showLit(document);
