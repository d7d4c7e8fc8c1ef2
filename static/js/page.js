// The small controls that any page may have.

export function on(type, selector, handle, options) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  }, options);
}

export const csrf = () => document.cookie.match(/staffwork_csrf=(\w+)/)?.[1] ?? "";

// A pushed form is rendered once for many devices, so it cannot carry this one's token.
on("submit", "[data-csrf]", (form) => {
  const token = form.elements.csrfmiddlewaretoken ?? form.appendChild(document.createElement("input"));
  Object.assign(token, { type: "hidden", name: "csrfmiddlewaretoken", value: csrf() });
});
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrf()));

// A page whose whole state is in its address keeps that address up to date. With data-history, Back undoes a change.
document.addEventListener("htmx:afterSwap", () => {
  const state = document.querySelector("[data-address]")?.dataset;
  if (!state || state.address === location.pathname + location.search) return;
  history["history" in state ? "pushState" : "replaceState"](null, "", state.address);
});
addEventListener("popstate", () => document.querySelector("[data-history]") && location.reload());

// Where a form is longer than the screen, its pinned bar repeats the gist of the answer.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const form = document.querySelector(target.getAttribute("hx-include")?.match(/^#.*/)?.[0] ?? ":not(*)");
  const gist = (form ?? detail.requestConfig.elt.closest("form"))?.querySelector("[data-gist]");
  if (gist) gist.textContent = target.querySelector(".headline, .problem")?.textContent ?? "";
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("Staffwork-Refusal") && "showsRefusals" in detail.target.dataset) detail.shouldSwap = true;
});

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

// A click goes no further unless the player agrees to its question, if it has one.
export function askFirst(selector, questionFor) {
  on("click", selector, (button, event) => {
    const question = questionFor(button);
    if (!question || confirm(question)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}
askFirst("[data-confirm]", (button) => button.dataset.confirm);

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

on("change", "[data-theme] input", ({ value }) => {
  document.cookie = `staffwork_theme=${value}; path=/; max-age=34560000; samesite=lax`;
  const media = { dark: "screen", light: "not all" }[value];
  document.getElementById("dark").media = media ?? "screen and (prefers-color-scheme: dark)";
});
