// Sends the draft to the server as it changes, draws what comes back in place, and keeps a copy in this browser.
import "../js/fight.js";
import { all, isTick, on, storage } from "../js/dom.js";
import { morphInside } from "../js/morph.js";
import { ask } from "../js/network.js";
import { editGrids, markChosen } from "./grid.js";

const PAUSE_MS = 250;
const PATIENCE_MS = 20000;
const MAX_UNDOS = 100;
// The server takes a megabyte in all, and reads the plain text of a paste whose HTML is longer than this.
const MAX_HTML_LENGTH = 500000;
const root = document.getElementById("maker");
const desk = document.getElementById("maker-desk");
const trouble = document.getElementById("maker-trouble");
const device = storage("localStorage");
const key = `draft ${document.body.dataset.game ?? location.pathname}`;
const untouched = desk.innerHTML;
let line = Promise.resolve();
let timer;
let shown = "";
// A kept draft that the server has yet to draw. Until it has, the blank form must not take its place.
let kept = device.get(key) ?? (root.dataset.stored || null);
// The draft that the main button's file was written from.
let drawn = boxes();
// The drafts that Undo goes back to, and then the latest that the server has drawn.
let drafts = [drawn];

function boxes() {
  const found = Object.fromEntries(new FormData(document.getElementById("draft")));
  for (const table of all("[data-cells]", desk)) {
    const cells = (row) => all("input", row).map((input) => input.value.replaceAll("\t", " "));
    found[table.dataset.cells] = [...table.rows].map((row) => cells(row).join("\t")).join("\n");
  }
  return JSON.stringify(found);
}

// A box that has been typed in no longer follows the server, which is right unless the server has moved it.
function follow() {
  for (const input of all("#draft :is(input:not([type=file], [type=hidden]), textarea)", desk)) {
    if (isTick(input)) input.checked = input.defaultChecked;
    else if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
  for (const option of all("#draft option", desk)) option.selected = option.defaultSelected;
}

function remember(command) {
  if (command.startsWith("open") || drafts.at(-1) === boxes()) drafts.pop();
  drafts = [...drafts, boxes()].slice(-MAX_UNDOS);
}

function showOutcome(command, opens) {
  if (opens) {
    const fold = desk.querySelector(`#maker-${opens} details`);
    fold.open = true;
    fold.scrollIntoView({ block: "start" });
  }
  const opensTable = /^(paste|load|handful|open \d)/.test(command);
  if (opensTable && !desk.querySelector('#maker-tables .paste .problem, [data-command^="load "]')) {
    desk.querySelector('[aria-expanded="true"]')?.scrollIntoView({ block: "start" });
  }
}

function complain(reply) {
  const words = document.createElement("template");
  words.innerHTML = reply?.refusal ? reply.text : "";
  trouble.textContent = words.content.textContent || trouble.dataset.offline;
}

// `more` has the `dice` of a trial roll, what was `pasted`, the `picker` of a file, and the step that the command `opens`.
async function exchange(command, { dice, pasted = "", picker, opens }) {
  const typed = boxes();
  if (command === "undo" && typed === drafts.at(-1) && drafts.length > 1) drafts.pop();
  const draft = kept ?? (command === "undo" ? drafts.at(-1) : typed);
  const trial = new URLSearchParams(new FormData(desk.querySelector("[data-trial]") ?? undefined));
  if (dice) trial.set("dice", dice);
  if (command) shown = "";
  const body = new FormData();
  // Trying a table of an untouched page leaves no draft behind.
  const page = kept || command || device.get(key) || draft !== drawn ? root.dataset.page : "";
  for (const [name, value] of Object.entries({ draft, command, trial, shown, page, pasted })) body.set(name, value);
  if (picker?.files.length) body.set("file", picker.files[0]);
  const reply = await ask(root.dataset.redraw, { method: "POST", body }, PATIENCE_MS);
  trouble.hidden = Boolean(reply?.ok);
  if (!reply?.ok) return complain(reply);
  const typedSince = !kept && typed !== boxes();
  if (kept) {
    desk.replaceChildren();
    drafts = [];
  } else if (command && command !== "undo") remember("");
  kept = null;
  morphInside(desk, reply.text);
  if (/^(answer|block|cards|column|edit|pick|remember|row|swap|undo)/.test(command)) follow();
  if (picker && !desk.querySelector('[data-command^="load "]')) picker.value = "";
  drawn = typedSince ? null : boxes();
  if (command === "undo") drafts.pop();
  remember(command);
  if (command) device.set(key, boxes());
  markChosen();
  showOutcome(command, opens);
}

// One at a time, so that each starts from what the one before has drawn.
function redraw(command = "", more = {}) {
  clearTimeout(timer);
  root.setAttribute("aria-busy", "true");
  const turn = line
    .then(() => exchange(command, more))
    .finally(() => line === turn && root.removeAttribute("aria-busy"));
  line = turn;
  return turn;
}

function startOver() {
  device.drop(key);
  clearTimeout(timer);
  const body = new URLSearchParams({ page: root.dataset.page });
  line = line.then(() => ask(root.dataset.discard, { method: "POST", body }));
  kept = null;
  desk.innerHTML = untouched;
  drawn = boxes();
  drafts = [drawn];
  document.getElementById("maker-back").hidden = true;
}

on("input", "#maker-desk", (_, event) => {
  if (event.target.type === "file") return;
  if (event.target.closest("#draft") && !kept) device.set(key, boxes());
  clearTimeout(timer);
  const command = { paste: "paste", card_list: "cards" }[event.target.name];
  if (command && /^insertFrom(Paste|Drop)/.test(event.inputType)) redraw(command);
  else timer = setTimeout(redraw, PAUSE_MS);
});
// A table that a page, a document or a spreadsheet has copied says where its cells are.
on("paste", '#maker [name="paste"]', (box, event) => {
  const html = event.clipboardData?.getData("text/html") ?? "";
  if (box.value.trim() || !/<table/i.test(html) || html.length > MAX_HTML_LENGTH) return;
  event.preventDefault();
  box.value = event.clipboardData.getData("text/plain");
  redraw("paste", { pasted: html });
});
on("change", "#maker [data-loads]", (picker) => redraw(picker.dataset.loads, { picker }));
on("click", "#maker [data-command]", ({ dataset: { command, opens } }) => {
  redraw(command, { opens, picker: command.startsWith("load") ? document.getElementById("maker-file") : null });
});
on("click", "#maker [data-undo]", () => redraw("undo"));
editGrids(redraw);
on("click", "#maker [data-shown]", (button) => {
  shown = button.dataset.shown;
  redraw();
});
on("click", "#maker-afresh", startOver);
on("submit", "#draft, [data-trial]", (form, event) => {
  event.preventDefault();
  if (form.id !== "draft") redraw("", { dice: event.submitter?.value });
});

function showWhatIsWrong() {
  const blank = all("[data-needed]", desk).find((input) => !input.value.trim());
  const wrong = trouble.hidden ? (blank ?? desk.querySelector("#draft :is(.asked, .problem)")) : trouble;
  wrong?.scrollIntoView({ block: "center" });
  (blank ?? desk.querySelector('[aria-invalid="true"]'))?.focus({ preventScroll: true });
}

// The server drops its draft once the game is saved. Back then edits that game, so that saving again makes no twin.
function leave(form) {
  clearTimeout(timer);
  for (const name of ["edited", "page"]) form.elements[name].value = root.dataset[name];
  device.drop(key);
  history.replaceState(null, "", form.dataset.editAddress);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

// The main button sends the file of the latest draft, with whatever is still in the paste box, or nothing.
async function finish(form, event) {
  const unread = () => desk.querySelector('[name="paste"]')?.value.trim();
  const ready = () => drawn === boxes() && form.elements.source.value && !unread();
  if (ready()) return form.dataset.editAddress && leave(form);
  event.preventDefault();
  event.stopPropagation();
  await line;
  await redraw(unread() ? "paste" : "");
  if (ready()) event.submitter.click();
  else showWhatIsWrong();
}
on("submit", "#finish", finish, true);

root.dataset.driven = "";
document.getElementById("maker-back").hidden = !kept;
if (kept) redraw();
