// Keeps what is being typed in step with the game.
import { changed } from "../js/dom.js";
import { fill } from "../js/page.js";
import { events } from "../js/screen.js";

const form = document.getElementById("attack-form");

function toDefault(name) {
  for (const input of form.querySelectorAll(`[name="${name}"]:not([type=hidden])`)) {
    if (input.type === "text") input.value = input.defaultValue;
    else input.checked = input.defaultChecked;
  }
}

// A declared attack that is open in the form takes in what others change. Once it is gone, the form holds a new one.
events.addEventListener("panel", ({ detail }) => {
  const { declared, was } = form.elements;
  if (detail.id !== "p-attacks" || !declared.value) return;
  const source = document.querySelector(`#attack-${declared.value} [data-fill]`);
  if (!source) return fill(form, { declared: "", was: "" });
  const latest = new URLSearchParams(source.dataset.fill).get("was");
  const [before, now] = [was.value, latest].map((query) => new URLSearchParams(query));
  for (const name of new Set([...before.keys(), ...now.keys()])) {
    if (before.get(name) !== now.get(name)) now.has(name) ? fill(form, { [name]: now.get(name) }) : toDefault(name);
  }
  was.value = latest;
  changed(form);
});
