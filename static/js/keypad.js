// Figures are tapped on a keypad of ours, since the system's keyboard would cover half of a tablet.
import { all, changed, on } from "./dom.js";
import { calm } from "./steady.js";

// An open dialog lies over the keypad, so its boxes get the system's keyboard.
const FIGURES = "input[inputmode]:not([readonly], dialog *), input[data-letters]";
const MARGIN = 6;
const floating = document.getElementById("keypad");
const latest = new WeakMap();
// Its first key replaces what a box held when the finger came to it.
let fresh = null;
let byFinger = false;

const OWN = "[data-sums]";
const padOf = (box) => (box.matches(OWN) && box.closest("[data-has-keypad]")?.querySelector(".keypad")) || floating;

function boxOf(pad) {
  const box = latest.get(pad);
  return box?.offsetParent ? box : pad.closest("[data-has-keypad]")?.querySelector(OWN);
}

function float(box) {
  const letters = box.dataset.letters ?? "";
  for (const [place, key] of all("[data-letter]", floating).entries()) {
    Object.assign(key, { hidden: !letters[place], value: letters[place], textContent: letters[place] });
  }
  floating.querySelector("[data-keyboard]").hidden = !letters;
  floating.hidden = false;
  // It clears the whole row, where the button that goes with the box is.
  const { top, bottom } = (box.closest(".row") ?? box).getBoundingClientRect();
  const { width, height } = floating.getBoundingClientRect();
  const left = Math.min(box.getBoundingClientRect().left, innerWidth - width - MARGIN);
  floating.style.left = `${left}px`;
  floating.style.top = `${bottom + MARGIN + height < innerHeight ? bottom + MARGIN : Math.max(0, top - height - MARGIN)}px`;
}

function aim(box) {
  if (byFinger) box.inputMode = "none";
  const pad = padOf(box);
  latest.set(pad, box);
  fresh = box.matches("[data-sums], [data-letters]") ? null : box;
  if (pad === floating && byFinger) float(box);
}

function notice({ pointerType, target }) {
  byFinger = pointerType !== "mouse";
  if (target.closest(".keypad, .shield")) return;
  floating.hidden = true;
  // The mode has to be set before the box takes the focus.
  const box = target.closest("label")?.control ?? target;
  if (byFinger && box.matches(FIGURES)) box.inputMode = "none";
}

function moveOn(slot) {
  const slots = all("[data-slot]", slot.form);
  const next = slots[slots.indexOf(slot) + 1];
  if (next) next.focus();
  else floating.hidden = true;
}

addEventListener("pointerdown", notice, true);
addEventListener("resize", () => floating.hidden || float(latest.get(floating)));
on("focusin", FIGURES, aim);
on("click", FIGURES, aim);
on("mousedown", ".keypad", (_pad, event) => event.preventDefault());
on("reset", "form", (form) => latest.delete(form.querySelector(".keypad")));
function noticeKeyboard() {
  byFinger = false;
  floating.hidden = true;
}
addEventListener("keydown", noticeKeyboard, true);

on("click", ".keypad [data-repeat]", (key) => {
  const box = boxOf(key.closest(".keypad"));
  if (!box) return;
  const before = box === fresh && /\d/.test(key.value) ? "" : box.value;
  box.value = key.value ? before + key.value : before.slice(0, -1);
  if (byFinger) box.inputMode = "none";
  box.focus({ preventScroll: true });
  fresh = null;
  changed(box);
  // What the keypad covered may be the next thing to tap.
  if (key.value && box.dataset.ends && new RegExp(box.dataset.ends).test(box.value)) {
    floating.hidden = true;
    calm(box.form);
  }
});

// A key that stays on the page types its letter into the box that it names, and brings up the keypad for the rest.
on("click", "[data-types-into]", (key) => {
  const box = key.form.elements[key.dataset.typesInto];
  box.value = box.value.replace(/[a-z]$/i, "") + key.value;
  if (byFinger) box.inputMode = "none";
  box.focus({ preventScroll: true });
  aim(box);
  changed(box);
});

// A slot holds one die, and 0 stands for 10.
on("input", "[data-slot]", (slot) => {
  if (
    slot === document.activeElement &&
    /^\d$/.test(slot.value) &&
    (byFinger || slot.value !== "1" || slot.dataset.slot < 10)
  ) {
    moveOn(slot);
  }
});

on("click", "#keypad :is([data-closes], [data-keyboard])", (key) => {
  const box = latest.get(floating);
  floating.hidden = true;
  box.blur();
  if (!("keyboard" in key.dataset)) return;
  byFinger = false;
  box.inputMode = "text";
  box.focus();
});
