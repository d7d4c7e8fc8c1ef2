// Keeps what a player has typed or ticked over a reload, a look and the Back button, in this tab alone.
import { all, changed, isTick, on, storage } from "./dom.js";

const LOOK = "typed in a look ";
// The game itself keeps a shared card's boxes.
const UNKEPT = "[data-card] *, [data-most] *, [data-unkept] *, [data-unkept], [type=file], [type=password], [readonly]";

const session = storage("sessionStorage");
const looking = Boolean(document.getElementById("hand-back"));
const store = (looking ? LOOK : "typed ") + (document.body.dataset.base ?? location.pathname + location.search);
let kept = session.get(store) ?? {};

const boxes = (within) => all("input, select, textarea", within).filter((input) => !input.matches(UNKEPT));

function nameOf(input) {
  const form = ["id", "data-do", "data-with", "action", "hx-get"].map((name) => input.form?.getAttribute(name));
  const home = input.closest(".panel, .game")?.id;
  return [home, ...form, input.type, input.name || input.id, isTick(input) ? input.value : ""].join(" ");
}

export function isEdited(input) {
  if (isTick(input)) return input.checked !== input.defaultChecked;
  if (input.type === "hidden") return "filled" in input.dataset && input.value !== "";
  if (input.options) return input.selectedIndex > 0 && !input.selectedOptions[0].defaultSelected;
  return input.value !== input.defaultValue;
}

const read = (input) => (isTick(input) ? input.checked : input.value);

function write(input, value) {
  input[isTick(input) ? "checked" : "value"] = value;
  if (input.type === "hidden") input.dataset.filled = "";
}

// Empties a form at once, ready for the next entry. Returns a function that puts everything back.
export function empty(form) {
  const before = all("input, select, textarea", form).filter(isEdited);
  const values = before.map(read);
  const putBack = (wanted) => {
    for (const [index, input] of before.entries()) if (wanted(input)) write(input, values[index]);
    changed(form);
  };
  form.reset();
  putBack((input) => "sticks" in input.dataset);
  return () => putBack(() => true);
}

export function keep(name, value) {
  if (value === undefined) delete kept[name];
  else kept[name] = value;
  session.set(store, kept);
}

export const recall = (name) => kept[name];

function note(within, forget = false) {
  for (const input of boxes(within)) {
    if (isEdited(input) && !forget) kept[nameOf(input)] = read(input);
    else delete kept[nameOf(input)];
  }
  session.set(store, kept);
}

function restore(within) {
  // Browsers put back some boxes of a form and not others.
  for (const form of all("form:not([data-unkept])", within)) form.setAttribute("autocomplete", "off");
  const found = boxes(within).filter((input) => nameOf(input) in kept && read(input) !== kept[nameOf(input)]);
  for (const input of found) {
    write(input, kept[nameOf(input)]);
    input.closest("details")?.setAttribute("open", "");
  }
  return () => {
    for (const element of new Set(found.map((input) => input.form ?? input))) changed(element);
  };
}

// What one side typed during a look must not be there for the other to find.
export function eraseLooks() {
  for (const key of session.keys(LOOK)) session.drop(key);
  if (!looking) return;
  kept = {};
  for (const form of document.forms) form.reset();
}

on("input", "form, input", (element) => note(element.closest("form") ?? element.parentElement));
addEventListener("submit", (event) => event.defaultPrevented || note(event.target, true));
export const forgetTyping = (form) => note(form, true);
export const restoreTyping = (within) => restore(within)();
document.addEventListener("htmx:afterSettle", ({ target }) => restoreTyping(target));
if (!looking) eraseLooks();
const announce = restore(document);
// By then htmx is listening, so the previews follow.
document.addEventListener("DOMContentLoaded", () => setTimeout(announce));
