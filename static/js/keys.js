// Keyboard shortcuts: digits for the tabs, and whatever carries data-key.
import { all, on } from "./dom.js";
import { prefer } from "./page.js";

const toggle = document.getElementById("shortcuts");
toggle.checked = !document.cookie.includes("staffwork_keys=off");
toggle.addEventListener("change", () => prefer("keys", toggle.checked ? "on" : "off"));

// Whoever has just sent words with the mouse is still writing: what they type next goes back into that box.
let writing = null;
let sent = null;
on("input", "textarea, input:not([inputmode], [type])", (box) => {
  writing = box;
});
on("submit", "form", (form) => {
  sent = writing?.form === form ? writing : null;
});
addEventListener("pointerdown", ({ target }) => {
  if (!target.matches(".shield")) sent = null;
});

addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing && event.key === "Escape") event.target.blur();
  if (event.key === "Escape" || event.key === "Tab") sent = null;
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (sent?.offsetParent && event.key.length === 1) return sent.focus();
  if (!toggle.checked || event.repeat) return;
  // Shift gives the capital, and Caps Lock does not.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const digit = event.code.match(/^Digit([1-9])$/)?.[1];
  const target = all("[data-key]").find((each) => each.dataset.key === key) ?? (digit && all(".tabs a")[digit - 1]);
  if (!target) return;
  event.preventDefault();
  if (target.matches("input")) target.focus();
  else target.click();
});
