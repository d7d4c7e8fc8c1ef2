// On a phone, what a button of the army builder or the terrain generator brings is out of its sight.
const reveal = (selector) => document.querySelector(selector)?.scrollIntoView({ block: "nearest" });

document.addEventListener("htmx:afterSwap", () => {
  if (!document.getElementById("generator")) return;
  reveal(document.querySelector(".problem") ? ".problem" : "#rolled");
});

// A line that is added or struck out reloads the page.
const before = document.referrer && new URL(document.referrer);
if (before?.pathname === location.pathname) reveal("#army-list");
reveal(".problem");
