// Lists the text on a page that is cut off, spills out of its box, or is broken in the middle of a word.
() => {
  const SLACK = 1.5;
  const BOXES = "button, .button, .chip > span, summary, td, th, .tabs a, .subtabs a, .card, .top, #p-status, dialog, body";
  const found = new Set();
  // Nothing moves during a check, so each element is measured once, however many texts it holds.
  const once = (measure) => {
    const known = new Map();
    return (element) => (known.has(element) ? known : known.set(element, measure(element))).get(element);
  };
  const styleOf = once((element) => {
    const { clipPath, display, hyphens, overflowX, overflowY, rotate } = getComputedStyle(element);
    return { clipPath, display, hyphens, overflowX, overflowY, rotate };
  });
  const boxOf = once((element) => element.getBoundingClientRect());
  const lineage = once((element) => (element ? [element, ...lineage(element.parentElement)] : []));
  const report = (fault, element, text) => {
    const place = element.closest("[id]")?.id ?? "";
    found.add(`“${text.trim().slice(0, 50)}” ${fault} (${element.localName}.${element.className} in #${place})`);
  };

  // Text that only a screen reader gets has no size to speak of.
  const isClipped = once((element) => styleOf(element).clipPath !== "none" || element.matches(".hidden-label"));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !lineage(element).some(isClipped);
  // A banner unfolds to show the rest.
  const unfolds = once((element) => element.matches(".banners") || element.closest(".banners:has(+ #unfold:not([hidden]))"));

  function faultOf(line, element) {
    // A line's own box can be taller than its letters.
    const lead = line.height / 4;
    let [wide, tall] = [true, true];
    for (const holder of lineage(element)) {
      const { overflowX, overflowY, display } = styleOf(holder);
      wide &&= !/auto|scroll/.test(overflowX) || holder.matches("main, .desk, .rail");
      tall &&= !/auto|scroll/.test(overflowY) && holder !== document.body;
      if (unfolds(holder)) return null;
      // A slanted heading leans over its neighbour by design.
      if (holder.matches("th") && styleOf(element).rotate !== "none") continue;
      if (display === "contents" || display === "inline" || (overflowX === "visible" && !holder.matches(BOXES))) continue;
      const box = boxOf(holder);
      const isWide = wide && (line.left < box.left - SLACK || line.right > box.right + SLACK);
      const isTall = tall && (line.top + lead < box.top - SLACK || line.bottom - lead > box.bottom + SLACK);
      if (isWide || isTall) return `${overflowX === "visible" ? "spills out of" : "is cut by"} ${holder.localName}`;
    }
    return null;
  }

  const range = document.createRange();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!text.data.trim() || element.closest("svg, select, textarea") || !isShown(element)) continue;
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()].filter((line) => line.width > 0 && line.height > 0);
    const fault = lines.map((line) => faultOf(line, element)).find(Boolean);
    if (fault) report(fault, element, text.data);
    if (lines.length < 2 || element.closest("code") || styleOf(element).hyphens === "auto") continue;
    for (const word of text.data.matchAll(/\p{L}{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) {
        report("is broken", element, word[0]);
      }
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const box of document.querySelectorAll("select, input[placeholder]")) {
    const text = box.matches("select") ? (box.selectedOptions[0]?.text ?? "") : box.value ? "" : box.placeholder;
    const { font, paddingLeft, paddingRight, appearance } = getComputedStyle(box);
    ruler.font = box.matches("select") ? font : getComputedStyle(box, "::placeholder").font;
    const arrow = box.matches("select") && appearance !== "none" ? 16 : 0;
    const room = box.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - arrow;
    if (text && isShown(box) && ruler.measureText(text).width > room + SLACK) report("is cut by its box", box, text);
  }
  return [...found];
}
