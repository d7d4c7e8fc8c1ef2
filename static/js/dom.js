// What every script needs of the page.
export function on(type, selector, handle, options) {
  const listen = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  document.addEventListener(type, listen, options);
}

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
export const isTick = (input) => input.type === "checkbox" || input.type === "radio";

// A browser may refuse storage, or run out of it. The page then works on, and only forgets when it is closed.
export function storage(name) {
  const attempt = (use) => {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((store) => JSON.parse(store.getItem(key))),
    set: (key, value) => attempt((store) => store.setItem(key, JSON.stringify(value))),
    drop: (key) => attempt((store) => store.removeItem(key)),
    keys: (prefix) => attempt((store) => Object.keys(store).filter((key) => key.startsWith(prefix))) ?? [],
  };
}
