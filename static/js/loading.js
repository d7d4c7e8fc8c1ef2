// A page is on screen before its modules have come. They send its forms, ask before a deletion and stop a double tap,
// so its controls take no tap until then. This script is not a module, so that it runs before anything is shown.
{
  const [RETRY_MS, PATIENCE_MS, RECENT_MS] = [2000, 10000, 60000];
  const RELOADED_AT = "reloaded for a script at";
  const page = document.documentElement;
  let hasLostScript = false;

  // A reload would send a form again. And if one has just failed with the network up, so would the next.
  const reloadOrWarn = (wasCutOff) => {
    const hasJustFailed = !wasCutOff && Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < RECENT_MS;
    if ("answersForm" in page.dataset || hasJustFailed) return page.classList.add("lost-script");
    sessionStorage.setItem(RELOADED_AT, Date.now());
    location.reload();
  };

  // A browser never tries again for a script that it failed to fetch. Waiting taps and typing outlive the reload.
  const reloadOnceConnected = (wasCutOff) => {
    const check = Object.assign(new XMLHttpRequest(), { timeout: PATIENCE_MS });
    check.onloadend = () => (check.status === 200 ? reloadOrWarn(wasCutOff) : reloadOnceConnected(true));
    check.open("GET", page.dataset.healthUrl);
    setTimeout(() => check.send(), RETRY_MS);
  };

  // A browser's extension may add scripts of its own, which the page's policy refuses.
  const noteLostScript = ({ target }) => {
    if (target instanceof HTMLScriptElement && target.src.startsWith(`${location.origin}/`)) hasLostScript = true;
  };

  page.classList.add("loading-scripts");
  addEventListener("error", noteLostScript, true);
  addEventListener("DOMContentLoaded", () => {
    if (hasLostScript) reloadOnceConnected(false);
    else page.classList.remove("loading-scripts");
  });
  // A module says this when it cannot import another one later on.
  addEventListener("script-lost", () => reloadOnceConnected(false));

  // A form with neither an action nor a method is for a script to send, and the Enter key does not wait for that script.
  // The browser would put the form's words, which may be secret, in the page's address.
  addEventListener("submit", (event) => {
    if (!event.target.matches("[action], [method]")) event.preventDefault();
  });
}
