// Keeps the Combat tab's forms in step with their previews, and each result's button with its card.
import { all, on } from "../js/dom.js";
import { set } from "../js/fight.js";
import { events } from "../js/screen.js";
import { entriesOf } from "../js/slices.js";
import { isEdited } from "../js/typed.js";

const attack = document.getElementById("attack-form");

const conditions = attack.dataset.conditions.split(" ");

// A tapped modifier stands in for the conditions that are ticked by then. Any other, and all air support, adds to it.
function tapModifier(value) {
  const ticked = conditions.filter((name) => all(`[name="${name}"]`, attack).some(isEdited));
  set(attack.elements.net, value);
  set(attack.elements.covers, value && ["net", ...ticked].join(" "));
}

// Tapped odds stand until a strength is typed, and a tapped modifier until a condition that it stands in for changes.
function follow({ name, value, dataset }) {
  if (dataset.sets === "net") tapModifier(value);
  else if (name === "attack" || name === "defense") set(attack.elements.odds, "");
  else if (attack.elements.covers.value.split(" ").includes(name) && name) tapModifier("");
}
on("input", "#attack-form input", follow, true);

// The scales show what was tapped at once. What is worked out comes with the preview.
function lightTapped() {
  const { odds, net, hex } = attack.elements;
  for (const [name, { value }] of Object.entries({ odds, net })) {
    const scale = all(`[data-sets="${name}"]`, attack);
    if (!scale.some(isEdited)) for (const radio of scale) radio.checked ||= radio.value === value;
  }
  attack.classList.toggle("begun", entriesOf(attack).length > 0);
  attack.classList.toggle("has-hex", new RegExp(hex.dataset.ends).test(hex.value));
}
attack.addEventListener("input", lightTapped);

events.addEventListener("preview", ({ detail: preview }) => {
  const form = preview.closest(".fight");
  if (!form) return;
  const worked = preview.querySelector("[data-odds]").dataset;
  for (const radio of all("[data-sets]", form)) {
    const scale = radio.dataset.sets || "odds";
    const tapped = radio.dataset.sets ? form.elements[scale].value : !form.elements.attack.value;
    if (scale === "net") radio.checked = radio.value === (worked.net || tapped);
    else if (radio.dataset.sets || (!tapped && worked.odds)) radio.checked = radio.value === (tapped || worked.odds);
  }
  if (form !== attack) return;
  document.getElementById("combined-arms")?.classList.toggle("idle", Boolean(worked.noBonus));
  document.getElementById("no-bonus")?.replaceChildren(worked.noBonus);
});

// A result's button says what it will add.
function total(form) {
  for (const part of all("[data-steps]", form)) {
    const asterisks = "asterisk" in part.dataset ? all("[name=asterisk]:checked", form).length : 0;
    const free = part.dataset.steps === "supply" && form.querySelector("[value=unsupplied]:checked");
    const steps = free ? 0 : (Number(form.elements[part.dataset.steps]?.value) || 0) + asterisks;
    part.querySelector("b").textContent = steps;
    part.hidden = !steps;
  }
}
on("input", "form.result", total);
events.addEventListener("shown", () => all("form.result").forEach(total));

// A panel is drawn once for a whole team. The style reorders the cards, so none loses the focus or what is typed in it.
function markOwn() {
  for (const card of all("[data-by]"))
    card.classList.toggle("own", card.dataset.by === document.body.dataset.commander);
}
events.addEventListener("shown", markOwn);
markOwn();
