// A chart's table and its die strip are controls of its form. The calculator has the same ones for the keyboard.
import { all, changed, isTick, on } from "./dom.js";
import { morphInside } from "./morph.js";
import { fill } from "./page.js";

const inputsOf = (form, name) => all(`[name="${name}"]:not([type=hidden])`, form);

// The boxes that a row or a column stands for, each with its value.
function boxesOf(form, picks) {
  return [...new URLSearchParams(picks)].flatMap(([name, value]) => {
    const input = inputsOf(form, name).find((each) => !isTick(each) || each.value === value);
    return input ? [[input, value]] : [];
  });
}

const holds = ([input, value]) => (isTick(input) ? input.checked : input.value === value);

function enter([input, value]) {
  if (isTick(input)) input.checked = true;
  else input.value = value;
}

function takeBack([input]) {
  if (input.type === "checkbox") input.checked = false;
  if (input.type === "radio")
    (inputsOf(input.form, input.name).find((each) => each.defaultChecked) ?? input).checked = true;
}

// A cell enters its row and its column. Tapped again, it takes its row back, as a heading does itself.
on("click", "[data-calculator] :is(th, td)", (cell) => {
  const form = cell.closest("form");
  const top = cell.closest("table").rows[0].cells[cell.cellIndex];
  const [row, column] = [cell.parentElement, top].map(({ dataset }) => boxesOf(form, dataset.picks));
  const [own] = [...row, ...(cell === top ? column : [])];
  const boxes = [...row, ...column];
  if (!boxes.length) return;
  if (own && boxes.every(holds)) takeBack(own);
  else boxes.forEach(enter);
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
    area.scrollTop = (area.querySelector("tbody .lit-line")?.parentElement.offsetTop ?? 0) - area.clientHeight / 4;
  }
  chart.querySelector(".neighbours [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
showLit(document);
