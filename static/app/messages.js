// Shows the shell's own messages. Its page has each of them in every language.
import { all } from "../js/dom.js";

const chosen = document.cookie.match(/staffwork_language=(\w+)/)?.[1];
const wanted = [chosen, ...navigator.languages.map((tag) => tag.split("-")[0])];
const versions = all("template[lang]");
const version = wanted.map((code) => versions.find(({ lang }) => lang === code)).find(Boolean) ?? versions[0];
document.documentElement.lang = version.lang;
document.body.prepend(version.content.cloneNode(true));

const cover = document.getElementById("cover");

// The cover fills the screen, with one message or none.
export function showCover(name, error) {
  cover.hidden = !name;
  for (const part of all("[data-when]", cover)) part.hidden = !part.dataset.when.split(" ").includes(name);
  document.getElementById("cause").textContent = error ? `${error.name}: ${error.message}` : "";
}

export function showProgress(share) {
  cover.querySelector("[data-when=downloading] progress").value = share;
}

// A notice lies above the page.
export function showNotice(name) {
  for (const notice of all("[data-notice]")) notice.hidden = notice.dataset.notice !== name;
}
