// Opens a message's picture over the page. A tab of its own would outlast a look, and show the seat's link.
import { on } from "./dom.js";
import { calm } from "./steady.js";

on("click", "a[data-picture]", (link, event) => {
  const template = document.getElementById("viewer");
  if (!template) return;
  event.preventDefault();
  const dialog = template.content.firstElementChild.cloneNode(true);
  const name = link.dataset.picture;
  dialog.setAttribute("aria-label", name);
  dialog.querySelector("b").textContent = name;
  dialog.querySelector("a").href = link.href;
  dialog.querySelector(".scroll").append(Object.assign(new Image(), { src: link.href, alt: name }));
  // Back closes the picture, and leaves the page where it was.
  history.pushState({ isPicture: true }, "");
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (history.state?.isPicture) history.back();
  });
  document.body.append(dialog);
  dialog.showModal();
  calm(dialog);
});

addEventListener("popstate", () => document.querySelector(".viewer")?.close());

// The spot that was tapped stays under the finger. The button keeps the middle in the middle.
on("click", ".viewer img, [data-zooms]", (control, event) => {
  const dialog = control.closest("dialog");
  const [area, picture] = [dialog.querySelector(".scroll"), dialog.querySelector("img")];
  const before = picture.getBoundingClientRect();
  const frame = area.getBoundingClientRect();
  const middle = [frame.left + frame.width / 2, frame.top + frame.height / 2];
  const [x, y] = control === picture ? [event.clientX, event.clientY] : middle;
  dialog.querySelector("[data-zooms]").setAttribute("aria-pressed", dialog.classList.toggle("zoomed"));
  const after = picture.getBoundingClientRect();
  area.scrollLeft += after.left + ((x - before.left) / before.width) * after.width - x;
  area.scrollTop += after.top + ((y - before.top) / before.height) * after.height - y;
});
