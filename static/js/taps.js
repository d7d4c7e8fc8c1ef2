// Turns a button or a form with data-do into an action, and shows what came of it.
import { listAsDropped, refuse } from "./answers.js";
import { raise } from "./banners.js";
import { all, changed, on } from "./dom.js";
import { ask } from "./network.js";
import { post, queue } from "./outbox.js";
import { inquire, typedAnswer } from "./question.js";
import { events, shown } from "./screen.js";
import { naming } from "./shared.js";
import { go } from "./tabs.js";
import { empty, forgetTyping, isEdited } from "./typed.js";

const given = (element) => [...new URLSearchParams(element?.dataset.with)];
const contents = (form) => String(new URLSearchParams(new FormData(form)));
const words = (id) => document.getElementById(id).innerHTML;

// The game master's reason goes with their next change, whichever control makes it.
const reasonBox = () => document.getElementById("why");
on("input", "#why", (why) => {
  const banner = document.getElementById("because");
  banner.querySelector("i").textContent = why.value;
  raise(banner, Boolean(why.value.trim()));
});

// Returns whether the tap went. One that is the same as a waiting tap does not, unless each of them counts.
export function send(action, values, control, more = {}) {
  const meaning = `${action} ${new URLSearchParams(values)}`;
  const many = control.closest("[data-delta], [data-repeat], [data-many], [data-most]");
  // A roll that has shown its cell and emptied its form is over, for its player. The same again is another roll.
  const isRepeated = (tap) =>
    tap.meaning === meaning && !(tap.cell?.words && tap.putBack && tap.emptied !== tap.contents);
  if (!many && queue.some(isRepeated)) {
    refuse(words("still-waiting"), control);
    return false;
  }
  control.setAttribute("aria-busy", "true");
  const reason = reasonBox()?.value.trim() ? [["why", reasonBox().value]] : [];
  const label = control.getAttribute("aria-label") ?? control.textContent.trim().slice(0, 60);
  // The reply may turn the control into the next step's, so where it leads is read now.
  const next = { route: control.dataset.go, sight: control.closest("[data-show]")?.dataset.show };
  // However late the tap arrives, the server then knows what its player had seen.
  const moment = Object.entries({ asks: "true", _seen: shown.version });
  post({ action, values: [...values, ...reason, ...moment], meaning, control, label, ...next, ...more });
  return true;
}

on("click", "button[data-do]", (button) => {
  if (button.form && button.type === "submit") return;
  // A button can take what is typed or ticked elsewhere, under the box's data-as or else its name.
  const fieldOf = (box) => box.dataset.as ?? box.name;
  const boxes = all(button.dataset.include ?? ":not(*)");
  const typed = boxes.filter((box) => box.value.trim()).map((box) => [fieldOf(box), box.value]);
  const { delta } = button.dataset;
  const output = delta && button.parentElement.querySelector("output");
  const values = [...given(button), ...typed, ...naming(boxes, fieldOf)];
  send(button.dataset.do, values, button, { boxes, output, delta: Number(delta) });
  showPending();
});

on("click", "[data-sends-number]:not(dialog *)", (button) => {
  const answer = typedAnswer(button);
  if (answer) send("answer-values", [["given", answer]], button);
});

// Returns a tapped face of a die strip, with its words if they are up to date.
function cellOf(face) {
  if (!face?.matches(".face")) return undefined;
  const isStale = face.closest("[data-stale]:not([data-picked])");
  const words = isStale ? undefined : face.getAttribute("aria-label").match(/: (.+)/s)?.[1];
  const about = [...face.form.querySelectorAll("[data-names-roll]")].map(({ value }) => value).filter(Boolean);
  return { face: face.value, sides: face.parentElement.children.length, words, about, tab: document.body.dataset.tab };
}

on("submit", "form", (form, event) => {
  const button = event.submitter ?? form.querySelector("button:not([type], .face)");
  const action = button?.dataset.do ?? form.dataset.do;
  if (!action) return;
  event.preventDefault();
  // A form with a file gets here only before upload.js has loaded, and is left for that script to send.
  if ("sendsFile" in form.dataset && form.elements.file.value) {
    form.earlySubmit = event;
    return;
  }
  const inputs = [...form.elements];
  const edited = (name) => inputs.some((input) => input.name === name && isEdited(input));
  let values = [...new FormData(form)].filter(([, value]) => !(value instanceof File));
  if ("changesOnly" in form.dataset) values = values.filter(([name]) => edited(name));
  if (button?.name) values.push([button.name, button.value]);
  values = [...given(form), ...given(button), ...values, ...naming(inputs, (input) => input.name)];
  const tap = { form, contents: contents(form), cell: cellOf(button) };
  const said = inputs.find((input) => input.name === "text")?.value;
  if (said) tap.label = said;
  // A form that shows stored values keeps them until the answer. Any other is at once ready for the next entry.
  const stays = form.matches("[data-edits], [data-card], [data-changes-only]");
  if (!send(action, values, button ?? form, tap) || stays) return;
  Object.assign(queue.at(-1), { putBack: empty(form), emptied: contents(form) });
});

// A group with data-most is a choice of that many: a new tick replaces the oldest, and the choice is sent at once.
const tickedAt = new WeakMap();
on("change", "[data-most] input", (input, event) => {
  const group = input.closest("[data-most]");
  tickedAt.set(input, event.timeStamp);
  const ticked = all(":checked", group).sort((a, b) => (tickedAt.get(b) ?? 0) - (tickedAt.get(a) ?? 0));
  for (const extra of ticked.splice(group.dataset.most)) extra.checked = false;
  send(group.dataset.do, [...given(group), ...ticked.map((box) => [box.name, box.value])], input, { group });
});

// A counter answers the finger at once, and is set in italics until the server agrees.
function showPending() {
  for (const output of all("output[data-value]")) {
    const taps = queue.filter((tap) => tap.output === output && !tap.landed);
    const moved = (value, tap) => Math.max(output.dataset.low ?? 0, value + tap.delta);
    const text = String(taps.reduce(moved, Number(output.dataset.value)));
    if (output.textContent !== text) output.textContent = text;
    output.classList.toggle("pending", taps.length > 0);
  }
}
events.addEventListener("shown", showPending);

// A form that leaves the page would, with no server, strand the tablet on the browser's error page.
on("submit", "form[method=post]:not(#hand-back)", async (form, event) => {
  if (document.body.dataset.live === "yes" || form.reachable || event.submitter?.formMethod === "dialog") return;
  event.preventDefault();
  const reply = await ask(document.documentElement.dataset.healthUrl, {}, 3000);
  form.reachable = reply && reply.status !== 502;
  if (form.reachable) return (event.submitter ?? form.querySelector("button")).click();
  form.closest("dialog")?.close();
  refuse(words("needs-network"));
});

// Returns whether the form has its words back. It cannot if the player has begun something else in it.
function giveBack({ form, putBack, emptied }) {
  if (putBack && contents(form) !== emptied) return false;
  putBack?.();
  return true;
}

// The form has its words back while the question is open, so that a reload keeps them.
async function answer(tap, question) {
  const givenBack = tap.putBack && giveBack(tap);
  const choice = await inquire(question);
  if (!choice) return;
  if (givenBack) {
    tap.putBack = empty(tap.form);
    tap.emptied = contents(tap.form);
    forgetTyping(tap.form);
  }
  post({ ...tap, values: [...tap.values, ["answers", choice]], waited: false });
}

function done(tap, html) {
  const { form } = tap;
  const why = reasonBox();
  if (why?.value && tap.values.some(([name]) => name === "why") && /class="entry kind-(change|undo) /.test(html)) {
    why.value = "";
    changed(why);
  }
  for (const box of tap.boxes ?? []) if (box.type === "text" && !box.form?.dataset.card) box.value = "";
  // Whatever was typed since the tap is kept.
  if (form && !tap.putBack && !form.dataset.card && contents(form) === tap.contents) form.reset();
  if (form && "thenRemove" in form.dataset) {
    form.closest("details").querySelector("form").reset();
    form.parentElement.replaceChildren();
  }
  if (tap.route) go(tap.route);
  if (tap.sight) document.querySelector(tap.sight)?.scrollIntoView({ block: "nearest" });
}

events.addEventListener("answered", ({ detail: { tap, refusal, question, html } }) => {
  tap.control?.removeAttribute("aria-busy");
  showPending();
  // Ticks that were never changed by hand follow the pushes.
  if (tap.group && !queue.some(({ group }) => group)) tap.group.form?.reset();
  if (question) answer(tap, question);
  else if (!refusal) done(tap, html);
  else if (giveBack(tap) && !tap.waited) refuse(refusal, tap.control);
  else listAsDropped(tap.label, refusal);
});

on("click", "[data-go]:not([data-do])", (button) => go(button.dataset.go));
