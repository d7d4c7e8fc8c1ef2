// Adds to a search of the log what the server finds beyond the entries that are on the screen.
import { all, on } from "./dom.js";
import { tidy } from "./entries.js";
import { ask } from "./network.js";

const TYPING_MS = 400;
const PATIENCE_MS = 30000;
const timeOf = (entry) => entry.querySelector("time").dateTime;
let typing;

async function search(box) {
  const [sought, filter] = [box.value, box.closest(".log-filter")];
  const reply = await ask(`${filter.dataset.searchUrl}?${new URLSearchParams({ sought })}`, {}, PATIENCE_MS);
  if (box.value !== sought) return;
  const found = filter.parentElement.querySelector(".found");
  found.removeAttribute("aria-busy");
  if (!reply?.ok) {
    found.textContent = found.dataset.failed;
    return;
  }
  found.innerHTML = reply.text;
  const listed = new Set(all(".entry:not(.filtered)", filter.nextElementSibling).map(timeOf));
  for (const entry of all(".entry", found)) if (listed.has(timeOf(entry))) entry.remove();
  tidy();
  // The words that were found may be among an entry's working.
  for (const working of all(".entry:not(.filtered) details", filter.parentElement)) working.open = true;
}

on("input", ".log-filter [type=search]", (box) => {
  const found = box.closest(".log-filter").parentElement.querySelector(".found");
  const isWanted = Boolean(box.value.trim());
  clearTimeout(typing);
  found.replaceChildren();
  found.setAttribute("aria-busy", isWanted);
  if (isWanted) typing = setTimeout(() => search(box), TYPING_MS);
});
