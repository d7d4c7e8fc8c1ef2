// The chat box says who will read it, and this device remembers the padlock.
import { on, storage } from "./dom.js";

const padlock = document.querySelector(".chat [name=to]");
const device = storage("localStorage");
const key = `team chat ${document.body.dataset.game} ${document.body.dataset.role}`;

function show(locked) {
  const box = padlock.form.elements.text;
  // As the default, it outlasts the form's reset.
  padlock.checked = padlock.defaultChecked = locked;
  box.placeholder = padlock.checked ? box.dataset.toTeam : box.dataset.toAll;
}

if (padlock) {
  on("input", ".chat [name=to]", () => {
    device.set(key, padlock.checked);
    show(padlock.checked);
  });
  addEventListener("storage", (event) => event.key === key && show(Boolean(device.get(key))));
  show(Boolean(device.get(key)));
}
