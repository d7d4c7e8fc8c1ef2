// A page is on screen before its modules have come. Its controls take no tap until then, since nothing would act on it.
// This script is not a module, so that it runs before anything is shown.
document.documentElement.classList.add("loading-scripts");
addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading-scripts"));

// A form with neither an action nor a method is for a script to send. If that script is late or lost, the browser
// would put the form's words, which may be secret, in the page's address.
addEventListener("submit", (event) => {
  if (!event.target.matches("[action], [method]")) event.preventDefault();
});
