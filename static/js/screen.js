// Puts replies and pushes on the screen, in whatever order they arrive.
import { morph } from "./morph.js";
import { steadily } from "./steady.js";

const MAX_ENTRIES = 120;
const page = document.body.dataset;
export const events = new EventTarget();
export const shown = { version: Number(page.version), number: Number(page.number) };
const tell = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

function flash(element) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    element.animate({ boxShadow: ["0 0 0 4px #e9b530", "0 0 0 4px #e9b53000"], zIndex: [1, 1] }, 1400);
  }
}

function showPanel(old, fresh, theirs) {
  if (Number(fresh.dataset.v) < Number(old.dataset.v)) return;
  const says = (element) => element.dataset.flash || element.textContent;
  const before = new Map([...old.querySelectorAll("[data-flash]")].map((element) => [element, says(element)]));
  const news = [...fresh.querySelectorAll("#entries > li")]
    .map(({ id }) => id)
    .filter((id) => !document.getElementById(id));
  // A patch holds only the elements that have changed.
  if (!("patch" in fresh.dataset)) morph(old, fresh);
  else for (const part of [...fresh.children]) morph(document.getElementById(part.id) ?? part, part);
  htmx.process(old);
  for (const id of news.reverse()) announce(document.getElementById(id), theirs);
  for (const element of theirs ? old.querySelectorAll("[data-flash]") : []) {
    if (before.get(element) !== says(element)) flash(element);
  }
  tell("panel", old);
}

// Each owner numbers its secret entries apart, so those that follow one public entry go by their time.
const placeOf = (entry) => `${entry.id.split("-")[1]} ${entry.querySelector("time").dateTime}`;

function showEntry(fresh, theirs, overtaken) {
  const list = document.getElementById("entries");
  const old = document.getElementById(fresh.id);
  // An entry only ever changes by being undone or redone.
  if (old) return !overtaken && morph(old, fresh);
  list.insertBefore(fresh, [...list.children].find((entry) => placeOf(entry) < placeOf(fresh)) ?? null);
  while (list.children.length > MAX_ENTRIES) list.lastElementChild.remove();
  announce(fresh, theirs);
}

function announce(entry, theirs) {
  if (entry.querySelector(".dice")) tell("dice");
  if (theirs || entry.matches(".kind-undo")) tell("news");
  if (!theirs || entry.classList.contains("undone")) return;
  if (entry.matches("[data-message]")) tell("chat");
  const words = [...entry.querySelectorAll(".who, .said")].map((part) => part.textContent.trim());
  document.getElementById("announcer").textContent = words.join(": ");
}

function place(envelope, theirs) {
  // One that this screen has already got past would undo a later patch.
  const overtaken = Number(envelope.dataset.version) < shown.version;
  for (const part of [...envelope.children]) {
    const old = document.getElementById(part.id);
    if (part.matches(".entry")) showEntry(part, theirs, overtaken);
    else if (old && !overtaken) showPanel(old, part, theirs);
  }
}

export function show(html, { reply = false, afterBreak = false } = {}) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // A tap that makes two entries gets an envelope for each.
  for (const envelope of [...template.content.children]) open(envelope, reply, afterBreak);
}

function open(envelope, reply, afterBreak) {
  const tap = { key: envelope.querySelector("[data-tap]")?.dataset.tap, ours: reply };
  tell("landed", tap);
  steadily(() => {
    place(envelope, !tap.ours);
    const { version, since, number } = envelope.dataset;
    if (Number(since) > shown.version) {
      tell("gap");
    } else if (Number(version) > shown.version) {
      const catchesUp = Number(since) === 0 || envelope.querySelector("[data-caught-up]");
      if (catchesUp && afterBreak) tell("caught-up", shown.number);
      Object.assign(shown, { version: Number(version), number: Number(number) });
      page.version = version;
    }
    tell("shown");
  }, !tap.ours);
}
