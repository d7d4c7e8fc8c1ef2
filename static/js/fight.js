// Keeps the scales of a roll's form in step with its boxes.
import { all, on } from "./dom.js";

export function set(input, value) {
  input.value = value;
  if (input.type === "hidden") input.dataset.filled = "";
}

// A column is either tapped or worked out, so each way clears the other.
function follow(input) {
  const { form, value, dataset } = input;
  if (dataset.sets) set(form.elements[dataset.sets], value);
  else if ("sets" in dataset) for (const strength of all(".strength input", form)) strength.value = "";
  else if (input.matches(".strength input")) for (const radio of all('[name="column"]', form)) radio.checked = false;
}
on("input", ".fight input", follow, true);

// Each terrain has a scale of its own. The tapped column carries over if the next one has it too.
function showTerrain(form) {
  const [scales, terrain] = [all("[data-terrain]", form), form.querySelector('[name="terrain"]:checked')?.value];
  const tapped = form.querySelector('[data-terrain] [name="column"]:checked')?.value;
  for (const scale of scales) {
    scale.disabled = scale.dataset.terrain !== terrain;
    scale.hidden = scale.disabled && (Boolean(terrain) || scale !== scales[0]);
    for (const radio of all("input", scale)) radio.checked = !scale.disabled && radio.value === tapped;
  }
}

function lightScales(form) {
  showTerrain(form);
  for (const radio of all('[data-sets="modifier"]', form)) {
    radio.checked = Number(radio.value) === Number(form.elements.modifier.value);
  }
}
on("input", "form.fight", lightScales, true);

// Whoever unfolds the strengths is about to enter the first of them.
on("click", ".work-out:not([open]) > summary", ({ parentElement: fold }) => {
  setTimeout(() => fold.querySelector("[data-focus]").focus({ preventScroll: true }));
});
