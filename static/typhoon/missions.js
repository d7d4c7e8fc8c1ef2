// In air combat, a fighter shows its chances against the target that is picked, and has no die if it holds its fire.
import { all, on } from "../js/dom.js";
import { events } from "../js/screen.js";

function followTargets() {
  for (const picked of all(".sight :checked")) {
    const [firer, target] = picked.value.split(">");
    for (const odds of all("[data-shot]", picked.closest(".sight"))) odds.hidden = odds.dataset.shot !== picked.value;
    const slot = picked.form.elements[`die.${firer}`];
    if (slot) slot.disabled = !target;
  }
}

on("input", "form:has(.sight)", followTargets);
events.addEventListener("shown", followTargets);
followTargets();
