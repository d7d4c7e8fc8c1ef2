// Brings up to date each part of the page that this HTML marks with data-follows.
import { morph } from "./morph.js";

export function followParts(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const part of template.content.querySelectorAll("[data-follows]")) {
    const old = document.getElementById(part.id);
    if (old) morph(old, part);
  }
}
