// Sends the draft to the server as it changes, draws what comes back in place, and keeps a copy in this browser.
import { all, isTick, on, storage } from "../js/dom.js";
import { morphInside } from "../js/morph.js";
import { ask } from "../js/network.js";

const PAUSE_MS = 250;
const PATIENCE_MS = 20000;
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

function boxes() {
  const found = Object.fromEntries(new FormData(document.getElementById("draft")));
  for (const table of all("[data-cells]", desk)) {
    const cells = (row) => all("input", row).map((input) => input.value.replaceAll("\t", " "));
    found[table.dataset.cells] = [...table.rows].map((row) => cells(row).join("\t")).join("\n");
  }
  return JSON.stringify(found);
}

// A box that has been typed in no longer follows the server, which is right unless the server has moved it.
function follow(within) {
  for (const input of all("input:not([type=file], [type=hidden])", within)) {
    if (isTick(input)) input.checked = input.defaultChecked;
    else input.value = input.defaultValue;
  }
}

function complain(reply) {
  const words = document.createElement("template");
  words.innerHTML = reply?.refusal ? reply.text : "";
  trouble.textContent = words.content.textContent || trouble.dataset.offline;
}

async function exchange(command, dice) {
  const draft = kept ?? boxes();
  const trial = new URLSearchParams(new FormData(desk.querySelector("[data-trial]") ?? undefined));
  if (dice) trial.set("dice", dice);
  if (command) shown = "";
  const body = new FormData();
  // Trying a table of an untouched page leaves no draft behind.
  const page = kept || command || device.get(key) || draft !== drawn ? root.dataset.page : "";
  for (const [name, value] of Object.entries({ draft, command, trial, shown, page })) body.set(name, value);
  const picker = document.getElementById("maker-file");
  if (command.startsWith("load") && picker.files.length) body.set("file", picker.files[0]);
  const reply = await ask(root.dataset.redraw, { method: "POST", body }, PATIENCE_MS);
  trouble.hidden = Boolean(reply?.ok);
  if (!reply?.ok) return complain(reply);
  const typedSince = !kept && draft !== boxes();
  if (kept) desk.replaceChildren();
  kept = null;
  morphInside(desk, reply.text);
  if (command.startsWith("swap")) follow(desk.querySelector("[data-cells]").closest(".sheet-card"));
  if (command === "load" && !desk.querySelector('[data-command^="load "]')) picker.value = "";
  drawn = typedSince ? null : boxes();
  if (command) device.set(key, boxes());
  if (/^(paste|load|open \d)/.test(command) && !desk.querySelector('.paste .problem, [data-command^="load "]')) {
    desk.querySelector('[aria-expanded="true"]')?.scrollIntoView({ block: "start" });
  }
}

// One at a time, so that each starts from what the one before has drawn.
function redraw(command = "", dice = "") {
  clearTimeout(timer);
  root.setAttribute("aria-busy", "true");
  const turn = line
    .then(() => exchange(command, dice))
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
  document.getElementById("maker-back").hidden = true;
}

on("input", "#maker-desk", (_, event) => {
  if (event.target.type === "file") return;
  if (event.target.closest("#draft") && !kept) device.set(key, boxes());
  clearTimeout(timer);
  if (event.target.name === "paste" && /^insertFrom(Paste|Drop)/.test(event.inputType)) redraw("paste");
  else timer = setTimeout(redraw, PAUSE_MS);
});
on("change", "#maker-file", () => redraw("load"));
on("click", "#maker [data-command]", (button) => redraw(button.dataset.command));
on("click", "#maker [data-shown]", (button) => {
  shown = button.dataset.shown;
  redraw();
});
on("click", "#maker-afresh", startOver);
on("submit", "#draft, [data-trial]", (form, event) => {
  event.preventDefault();
  if (form.id !== "draft") redraw("", event.submitter?.value);
});

// Up, down and Enter move through the cells, as in a spreadsheet.
on("keydown", "[data-cells] td", (cell, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  const row = step && cell.closest("table").rows[cell.parentElement.rowIndex + step];
  if (!row) return;
  event.preventDefault();
  row.cells[cell.cellIndex].firstElementChild.select();
});

function showWhatIsWrong() {
  const blank = all("[data-needed]", desk).find((input) => !input.value.trim());
  const wrong = trouble.hidden ? (blank ?? desk.querySelector("#draft .problem")) : trouble;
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
