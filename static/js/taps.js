// Turns a button or a form with data-do into an action, and shows what came of it.
import { post, queue } from "./outbox.js";
import { on } from "./page.js";
import { events } from "./screen.js";
import { go } from "./tabs.js";

const refusal = document.getElementById("refusal");
const given = (element) => [...new URLSearchParams(element?.dataset.with)];
// A button can take what is typed or ticked elsewhere, under the box's data-as or else its name.
const included = ({ dataset }) => [...document.querySelectorAll(dataset.include ?? ":not(*)")].filter((box) => box.value.trim());
const contents = (form) => String(new URLSearchParams(new FormData(form)));

// The game master's reason goes with their next change, whichever control makes it.
const why = document.getElementById("why");
function showReason() {
  const banner = document.getElementById("because");
  banner.hidden = !why.value.trim();
  banner.lastElementChild.textContent = why.value;
}
why?.addEventListener("input", showReason);

export function send(action, values, control, more = {}) {
  control.setAttribute("aria-busy", "true");
  const reason = why?.value.trim() && !["write", "announce", "roll-dice"].includes(action) ? [["why", why.value]] : [];
  const label = control.getAttribute("aria-label") ?? control.textContent.trim().slice(0, 60);
  // The reply may turn the control into the next step's, so where it leads is read now.
  const next = { route: control.dataset.go, sight: control.closest("[data-show]")?.dataset.show };
  post({ action, values: [...values, ...reason], control, label, ...next, ...more });
}

on("click", "button[data-do]", (button, event) => {
  const { delta, repeat, once } = button.dataset;
  if (once !== undefined && event.detail > 1) return event.preventDefault();
  if (button.form && button.type === "submit") return;
  if (delta === undefined && repeat === undefined && button.hasAttribute("aria-busy")) return;
  const output = delta && button.parentElement.querySelector("output");
  const boxes = included(button);
  const values = [...given(button), ...boxes.map((box) => [box.dataset.as ?? box.name, box.value])];
  send(button.dataset.do, values, button, { boxes, output, delta: Number(delta) });
  showPending();
});

function edited(form, name) {
  const differs = (input) => (input.type === "checkbox" ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);
  return [...form.elements].some((input) => input.name === name && differs(input));
}

on("submit", "form", (form, event) => {
  const button = event.submitter ?? form.querySelector("button:not([type])");
  const action = button?.dataset.do ?? form.dataset.do;
  if (!action) return;
  event.preventDefault();
  if (queue.some((tap) => tap.form === form && tap.contents === contents(form))) return;
  let values = [...new FormData(form)];
  if ("changesOnly" in form.dataset) values = values.filter(([name]) => edited(form, name));
  if (button?.name) values.push([button.name, button.value]);
  // Radio groups named "shots.1" and "shots.2" make one list.
  values = values.map(([name, value]) => [name.split(".")[0], value]);
  send(action, [...given(form), ...given(button), ...values], button ?? form, { form, contents: contents(form) });
});

// A tablet's Return key only closes its keyboard. It would roll an attack that is half described.
on("keydown", "[data-deliberate] input:not(.real-dice)", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const blank = [...input.form.querySelectorAll("[aria-required]")].find((box) => !box.value.trim());
  (blank ?? input.form.querySelector("button.primary") ?? input).focus({ preventScroll: true });
});

// A counter answers the finger at once, and is set in italics until the server agrees.
function showPending() {
  for (const output of document.querySelectorAll("output[data-value]")) {
    const taps = queue.filter((tap) => tap.output === output && !tap.landed);
    const text = String(taps.reduce((value, tap) => Math.max(0, value + tap.delta), Number(output.dataset.value)));
    if (output.textContent !== text) output.textContent = text;
    output.classList.toggle("pending", taps.length > 0);
  }
}
events.addEventListener("shown", showPending);

export function refuse(html, control) {
  refusal.innerHTML = html;
  refusal.hidden = false;
  const near = control?.getClientRects()[0] ?? new DOMRect(innerWidth / 2, innerHeight - 70, 0, 0);
  const { width, height } = refusal.getBoundingClientRect();
  const within = (value, most) => `${Math.max(8, Math.min(value, most - 8))}px`;
  const below = near.bottom + height + 14 < innerHeight;
  refusal.style.left = within(near.left + near.width / 2 - width / 2, innerWidth - width);
  refusal.style.top = within(below ? near.bottom + 6 : near.top - height - 6, innerHeight - height);
}
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (refusal.hidden = true), true);

// A tap that waited for the network is named, since the finger has long moved on.
const dropped = document.getElementById("dropped");
function listAsDropped({ label }, reason) {
  const line = dropped.querySelector("ul").appendChild(document.createElement("li"));
  line.innerHTML = reason;
  line.prepend(`${label} · `);
  dropped.hidden = false;
}
on("click", "#dropped button", () => {
  dropped.querySelector("ul").replaceChildren();
  dropped.hidden = true;
});

// A form that leaves the page would, with no server, strand the tablet on the browser's error page.
on("submit", "form[method=post]:not(#hand-back)", async (form, event) => {
  if (document.body.dataset.live === "yes" || form.reachable || event.submitter?.formMethod === "dialog") return;
  event.preventDefault();
  form.reachable = await fetch("/health", { signal: AbortSignal.timeout(3000) }).then(({ status }) => status !== 502, () => false);
  if (form.reachable) return form.requestSubmit(event.submitter);
  form.closest("dialog")?.close();
  refuse(document.getElementById("needs-network").innerHTML);
});

events.addEventListener("answered", ({ detail: { tap, refusal: reason } }) => {
  const { control, form } = tap;
  control?.removeAttribute("aria-busy");
  showPending();
  if (reason) return tap.waited ? listAsDropped(tap, reason) : refuse(reason, control);
  if (tap.values.some(([name]) => name === "why")) {
    why.value = "";
    showReason();
  }
  for (const box of tap.boxes ?? []) if (box.type === "text") box.value = "";
  // Whatever was typed since the tap is kept.
  if (form && contents(form) === tap.contents) form.reset();
  if (form && "thenRemove" in form.dataset) {
    form.closest("details").querySelector("form").reset();
    form.remove();
  }
  if (tap.route) go(tap.route);
  if (tap.sight) document.querySelector(tap.sight)?.scrollIntoView({ block: "nearest" });
});

on("click", "[data-go]:not([data-do])", (button) => go(button.dataset.go));
