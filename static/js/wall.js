// Lays the wall's tables and standings out in pages that can be read across a room, and turns those pages.
import "./cards.js";
import { all } from "./dom.js";

const PAGE_MS = 8000;
// Each layout is a number of columns and of rows. The first that holds every table is used, or else the last.
const LIVE_LAYOUTS = [
  [1, 1],
  [2, 1],
  [2, 2],
  [3, 2],
];
const PAIRING_LAYOUTS = [
  [1, 4],
  [2, 4],
  [2, 5],
  [2, 6],
];
const list = document.getElementById("games");
// On a phone the wall scrolls instead. wall.css has the same query.
const projector = matchMedia("(min-width: 700px) and (orientation: landscape)");
let turn = 0;

// Shows one page of `pages`, each a list of elements, and hides the others.
function showPage(pages, counter) {
  const shown = turn % pages.length;
  for (const [number, page] of pages.entries()) for (const element of page) element.hidden = number !== shown;
  counter.textContent = pages.length > 1 ? `${shown + 1} / ${pages.length}` : "";
}

// Long names, or many sides, get smaller type.
function shrinkToFit(card) {
  card.style.fontSize = "";
  for (let size = 92; size >= 44 && card.scrollHeight > card.clientHeight + 1; size -= 8)
    card.style.fontSize = `${size}%`;
}

// A round shows as a list of pairings until half of its tables have begun.
function pageTables() {
  // A round's tables keep the order of their numbers. Of the others, those that are over come last.
  const rank = ({ dataset }) => Number(dataset.table ?? ("over" in dataset ? 2000 : 1000));
  const cards = [...list.children].sort((one, other) => rank(one) - rank(other));
  const isPairing = 2 * cards.filter(({ dataset }) => "begun" in dataset).length < cards.length;
  const layouts = isPairing ? PAIRING_LAYOUTS : LIVE_LAYOUTS;
  const [columns, rows] = layouts.find(([across, down]) => across * down >= cards.length) ?? layouts.at(-1);
  list.classList.toggle("pairings", isPairing);
  list.style.cssText = `--columns: ${columns}; --rows: ${rows}`;
  const size = projector.matches ? columns * rows : cards.length;
  const pages = [[]];
  for (const [index, card] of cards.entries()) {
    card.style.order = index;
    if (pages.at(-1).length === size) pages.push([]);
    pages.at(-1).push(card);
  }
  showPage(pages, document.querySelector("#tables .page-number"));
  for (const card of cards) if (!card.hidden) shrinkToFit(card);
}

// A long name takes two lines, so the rows are measured.
function pageStandings() {
  const box = document.getElementById("ranking");
  const rows = all("tbody tr", box);
  for (const row of rows) row.hidden = false;
  const heights = rows.map((row) => row.getBoundingClientRect().height);
  const overflow = box.scrollHeight - box.clientHeight;
  const room =
    projector.matches && overflow > 0 ? heights.reduce((sum, height) => sum + height, 0) - overflow : Infinity;
  const pages = [[]];
  let used = 0;
  for (const [index, row] of rows.entries()) {
    if (used && used + heights[index] > room) {
      pages.push([]);
      used = 0;
    }
    used += heights[index];
    pages.at(-1).push(row);
  }
  showPage(pages, box.querySelector(".page-number"));
}

function layOut() {
  pageTables();
  pageStandings();
}

list.addEventListener("redrawn", layOut);
addEventListener("resize", layOut);
addEventListener("load", layOut);
setInterval(() => {
  turn += 1;
  layOut();
}, PAGE_MS);
layOut();
