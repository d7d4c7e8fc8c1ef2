// Puts replies and pushes on the screen, in whatever order they arrive.
import { morph } from "./morph.js";

const MOST_ENTRIES = 120;
const page = document.body.dataset;
export const events = new EventTarget();
export const shown = { version: Number(page.version), number: Number(page.number) };
const tell = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

// Nothing moves while a finger is down, or the tap could land on something else.
let held = null;
let patience;
function release() {
  const waiting = held ?? [];
  held = null;
  for (const change of waiting) change();
}
addEventListener("pointerdown", () => {
  held ??= [];
  clearTimeout(patience);
  patience = setTimeout(release, 1500);
}, true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    clearTimeout(patience);
    patience = setTimeout(release, 120);
  }, true);
}
addEventListener("click", () => setTimeout(release), true);
export const whenStill = (change) => (held ? held.push(change) : change());

function flash(element) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    element.animate({ boxShadow: ["0 0 0 4px #e9b530", "0 0 0 4px #e9b53000"], zIndex: [1, 1] }, 1400);
  }
}

function showPanel(old, fresh, theirs) {
  if (Number(fresh.dataset.v) < Number(old.dataset.v)) return;
  const says = (element) => element.dataset.flash || element.textContent;
  const before = new Map([...old.querySelectorAll("[data-flash]")].map((element) => [element, says(element)]));
  morph(old, fresh);
  htmx.process(old);
  for (const element of theirs ? old.querySelectorAll("[data-flash]") : []) {
    if (before.get(element) !== says(element)) flash(element);
  }
  tell("panel", old);
}

function showEntry(fresh, theirs) {
  const list = document.getElementById("entries");
  const old = document.getElementById(fresh.id);
  // An entry only ever changes by being undone.
  if (old) return fresh.classList.contains("undone") && morph(old, fresh);
  list.insertBefore(fresh, [...list.children].find((entry) => entry.id < fresh.id) ?? null);
  while (list.children.length > MOST_ENTRIES) list.lastElementChild.remove();
  if (fresh.querySelector(".dice")) tell("dice");
  if (theirs && fresh.matches(".kind-chat")) tell("chat");
  if (theirs && !fresh.classList.contains("undone")) {
    const words = [...fresh.querySelectorAll(".who, .said")].map((part) => part.textContent);
    document.getElementById("announcer").textContent = words.join(": ");
  }
}

export function show(html, { reply = false } = {}) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const envelope = template.content.firstElementChild;
  if (!envelope) return;
  const tap = { key: envelope.querySelector("[data-tap]")?.dataset.tap, ours: reply };
  tell("landed", tap);
  for (const part of [...envelope.children]) {
    const old = document.getElementById(part.id);
    if (part.matches(".entry")) showEntry(part, !tap.ours);
    else if (old) showPanel(old, part, !tap.ours);
  }
  const { version, since, number } = envelope.dataset;
  if (Number(since) > shown.version) {
    tell("gap");
  } else if (Number(version) > shown.version) {
    if (Number(since) === 0 && !reply) tell("caught-up", shown.number);
    Object.assign(shown, { version: Number(version), number: Number(number) });
    page.version = version;
  }
  tell("shown");
}
