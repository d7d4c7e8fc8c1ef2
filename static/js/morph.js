// Makes an element match a fresh one while keeping its nodes, so focus, typing and open folds survive a push.

// A script fills such an element, so it must never inherit the contents of another.
const keepsContents = (element) => element.matches("[data-preview], [data-kept]");

function syncAttributes(old, fresh) {
  const kept = (name) => /^(open|aria-busy|autocomplete|data-(calm|stale|picked|unanswered))$/.test(name);
  for (const { name } of [...old.attributes]) {
    if (!kept(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!kept(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

// Inputs are told apart by what they stand for, so that a tick never slides onto another unit.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const input = node.matches("label") ? node.querySelector("input") : node.matches("input") && node;
  const about = input ? `${input.name} ${/checkbox|radio/.test(input.type) ? input.value : ""}` : "";
  return `${node.nodeName} ${node.id} ${about} ${node.dataset?.do ?? ""} ${keepsContents(node)}`;
}

function syncChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    const key = identity(node);
    spare.has(key) ? spare.get(key).push(node) : spare.set(key, [node]);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const match = spare.get(identity(node))?.shift();
    if (match) sync(match, node);
    return match ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] ?? null);
  });
}

function sync(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!old.isEqualNode(fresh)) {
    syncAttributes(old, fresh);
    if (!keepsContents(old)) syncChildren(old, fresh);
  }
}

export function morphInside(old, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  syncChildren(old, template.content);
}

export function morph(old, fresh) {
  const chosen = [...old.querySelectorAll("[type=radio]")].filter((radio) => radio.checked && !radio.defaultChecked);
  sync(old, fresh);
  // A radio that has ever been changed no longer follows its attribute.
  for (const radio of old.querySelectorAll("[type=radio][checked]")) radio.checked = true;
  for (const radio of chosen) radio.checked = true;
}
