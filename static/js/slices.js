// Picks a die strip's slice of its table. tracker/engine/slices.py says what each input adds, and what needs the rules.
import { all, isTick } from "./dom.js";
import { isEdited } from "./typed.js";

const within = (value, least, most) => Math.max(least, Math.min(most, value));

// What a player has entered on a form, each as "name=value".
export function entriesOf(form) {
  const edited = all("[name]", form).filter((input) => "defaultValue" in input && isEdited(input));
  const standing = edited.filter((input) => input.type !== "radio" || input.checked);
  return standing.map((input) => `${input.name}=${isTick(input) && !input.checked ? "" : input.value}`).sort();
}

function needingRules({ ruled, addends }, entries) {
  const adds = new Set(addends.map(({ input, value }) => `${input}=${value}`));
  return String(entries.filter((entry) => ruled.includes(entry.split("=")[0]) && !adds.has(entry)));
}

// How often an addend counts. It is NaN for what only the server can read, or will refuse.
function timesOf({ input, value, least, most }, values) {
  if (value !== null) return values.getAll(input).includes(value) ? 1 : 0;
  const typed = values.get(input)?.trim() || "0";
  return /^-?\d+$/.test(typed) && least <= typed && typed <= most ? Number(typed) : Number.NaN;
}

function pick(picking, table, values) {
  const sum = (part) => picking.addends.reduce((total, each) => total + each[part] * timesOf(each, values), 0);
  const [die, shift] = [picking.die + sum("die"), picking.shift + sum("shift")];
  if (Number.isNaN(die)) return null;
  const tapped = table.columns.indexOf(values.get(picking.columnInput));
  const start = tapped < 0 ? picking.column : tapped;
  if (start === null || (start + shift < 0 && !table.floored)) return table.faces;
  const column = within(start + shift, 0, table.rows[0].cells.length - 1);
  const modifier = table.limit === null ? die : within(die, -table.limit, table.limit);
  return table.faces.map((face) => {
    const row = table.rows.find(({ upTo }) => upTo === null || face.value + modifier <= upTo) ?? table.rows.at(-1);
    return { ...face, ...table.results[row.cells[column]] };
  });
}

// Returns the strip's faces, or null if the form's `entries` need the server. The slices that came with the page are tried
// first, then those inside the `preview`, which hold for the entries that it `shows`.
export function facesOf(form, entries, preview, shows) {
  for (const holder of all("[data-slices]", form)) {
    const picking = JSON.parse(holder.dataset.slices);
    const holdFor = preview.contains(holder) ? shows : picking.entered;
    if (holdFor && needingRules(picking, holdFor) === needingRules(picking, entries)) {
      return pick(picking, JSON.parse(holder.dataset.cells), new FormData(form));
    }
  }
  return null;
}

// It draws what templates/parts/strip.html would, and touches only what differs, so that less is laid out again.
export function paint(strip, faces) {
  const set = (element, key, value) => element[key] === value || Object.assign(element, { [key]: value });
  for (const [place, { number, name, words, marks = [], tone = "" }] of faces.entries()) {
    const button = strip.children[place];
    set(button, "className", `face ${tone}`);
    set(button, "value", String(number));
    button.setAttribute("aria-label", words ? `${name}: ${words}` : name);
    const lines = [String(number), ...marks];
    for (const extra of [...button.children].slice(lines.length)) extra.remove();
    for (const [index, line] of lines.entries()) {
      set(button.children[index] ?? button.appendChild(document.createElement("span")), "textContent", line);
    }
  }
}
