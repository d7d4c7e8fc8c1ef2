// The turn track keeps this turn in sight, and says in words what a tapped turn holds.
import { on } from "./dom.js";
import { events } from "./screen.js";

// A track on a closed tab comes after the page.
const words = () => document.getElementById("turn-words");
let centred;

function centre() {
  const now = document.querySelector(".track [aria-current]");
  if (!now?.offsetParent || now.textContent === centred) return;
  centred = now.textContent;
  now.parentElement.scrollLeft = now.offsetLeft - now.parentElement.clientWidth / 3;
}

on("change", ".track input", (box) => {
  words().innerHTML = document.getElementById(box.getAttribute("aria-labelledby")).innerHTML;
});

function close({ target }) {
  if (!words()?.hasChildNodes() || target.closest(".track")) return;
  words().replaceChildren();
  for (const box of document.querySelectorAll(".track :checked")) box.checked = false;
}

for (const type of ["click", "focusin"]) addEventListener(type, close);
for (const type of ["tab", "shown", "panel"]) events.addEventListener(type, centre);
