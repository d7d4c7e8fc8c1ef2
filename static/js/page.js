// The small controls that any page may have.

export function on(type, selector, handle, options) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  }, options);
}

export const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

// A form's own reset leaves hidden inputs as they were last set.
on("reset", "form", (form) => {
  for (const input of form.querySelectorAll("[data-filled]")) input.value = "";
  setTimeout(() => changed(form));
});

export function fill(form, values) {
  for (const [name, value] of new URLSearchParams(values)) {
    const inputs = [...form.elements].filter((input) => input.name === name);
    const boxes = inputs.filter((input) => input.type === "checkbox" || input.type === "radio");
    for (const box of boxes) box.checked = box.value === value;
    if (boxes.length || !inputs.length) continue;
    inputs[0].value = value;
    if (inputs[0].type === "hidden") inputs[0].dataset.filled = "";
  }
  changed(form);
}

on("click", "[data-confirm]", (button, event) => {
  if (confirm(button.dataset.confirm)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const next = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
  input.value = Math.max(input.dataset.low, Math.min(input.dataset.high, next));
  changed(input);
});

on("click", "[data-fill]", (button) => {
  const form = button.dataset.form ? document.getElementById(button.dataset.form) : button.form;
  if ("afresh" in button.dataset) {
    form.reset();
    form.scrollIntoView({ block: "nearest" });
  }
  fill(form, button.dataset.fill);
});

// Over plain HTTP there is no clipboard API, but the old command still works.
on("click", "[data-copy]", (input) => {
  input.select();
  document.execCommand("copy");
});

on("click", "[data-print]", () => print());
on("click", "[data-back]", () => history.back());
on("click", "[data-dialog]", (button) => document.getElementById(button.dataset.dialog).showModal());
on("click", "[data-dismiss]", (button) => button.closest(".banner").remove());

on("change", "[data-theme] input", ({ value }) => {
  document.cookie = `staffwork_theme=${value}; path=/; max-age=34560000; samesite=lax`;
  const media = { dark: "screen", light: "not all" }[value];
  document.getElementById("dark").media = media ?? "screen and (prefers-color-scheme: dark)";
});
