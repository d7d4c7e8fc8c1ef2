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

const anchors = new Map();
addEventListener("resize", () => {
  for (const [bubble, control] of anchors) if (!bubble.hidden) showBeside(bubble, control);
});

// Shows a bubble below a control, or above it where there is no room. With no control, it goes at the foot of the screen.
export function showBeside(bubble, control) {
  bubble.hidden = false;
  anchors.set(bubble, control);
  const near = control?.getClientRects()[0] ?? new DOMRect(innerWidth / 2, innerHeight - 70, 0, 0);
  const { width, height } = bubble.getBoundingClientRect();
  const within = (value, most) => `${Math.max(8, Math.min(value, most - 8))}px`;
  const below = near.bottom + height + 14 < innerHeight;
  bubble.style.left = within(near.left + near.width / 2 - width / 2, innerWidth - width);
  bubble.style.top = within(below ? near.bottom + 6 : near.top - height - 6, innerHeight - height);
}
