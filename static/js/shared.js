// A form with data-card is one card for both sides: what either enters on it shows on every screen.
import { all, changed, isTick, on } from "./dom.js";
import { post, queue } from "./outbox.js";
import { events } from "./screen.js";

const INPUTS = "[data-card] input[name]";
const boxOf = (input) => `${input.form.dataset.card} ${input.dataset.as ?? input.name}`;
const drafts = new Map();

// A tap names the boxes that it takes, so that the server can use a later entry that this screen has not had yet.
export function naming(inputs, fieldOf) {
  const taken = inputs.filter((input) => input.matches(`${INPUTS}:enabled`));
  return [...new Set(taken.map((input) => `${fieldOf(input)} ${boxOf(input)}`))].map((box) => ["shared", box]);
}

function display(box, values) {
  for (const input of all(INPUTS).filter((each) => boxOf(each) === box && each.type !== "hidden")) {
    const [property, value] = isTick(input) ? ["checked", values.includes(input.value)] : ["value", values[0] ?? ""];
    if (input[property] === value) continue;
    input[property] = value;
    changed(input.form);
  }
}

on("input", INPUTS, (input) => {
  const [box, values] = [boxOf(input), new FormData(input.form).getAll(input.name)];
  const label = input.getAttribute("aria-label") ?? input.labels[0]?.textContent.trim();
  display(box, values);
  post({
    path: document.body.dataset.draftUrl,
    values: [["control", box], ...values.map((value) => ["value", value])],
    box,
    label,
    control: input,
  });
});

function follow() {
  for (const { dataset } of all("#p-drafts [data-box]")) {
    const serial = Number(dataset.serial);
    if (serial > (drafts.get(dataset.box)?.serial ?? 0))
      drafts.set(dataset.box, { serial, values: JSON.parse(dataset.values) });
  }
  for (const [box, { values }] of drafts) if (!queue.some((tap) => tap.box === box)) display(box, values);
}

for (const type of ["shown", "answered"]) events.addEventListener(type, follow);
follow();
