// Copy and Share, beside an address. Share needs HTTPS, and a browser that has it.
import { all, on } from "./dom.js";

const DONE_MS = 2000;
const addressOf = (button) => button.closest(".share").querySelector("[data-copy]");

on("click", "[data-copies]", (button) => {
  addressOf(button).click();
  button.focus();
  button.toggleAttribute("data-done", true);
  setTimeout(() => button.removeAttribute("data-done"), DONE_MS);
});

// Closing the system's sheet rejects, and is no error.
on("click", "[data-shares]", (button) => {
  navigator.share({ [button.dataset.shares || "url"]: addressOf(button).value }).catch(() => {});
});

export function offerSharing() {
  for (const button of all("[data-shares]")) button.hidden = !navigator.share;
}
offerSharing();
