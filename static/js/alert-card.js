// The alerts card: Web Push, the chime's switch, and news of what is being sent.
import { refuse } from "./answers.js";
import { raise } from "./banners.js";
import { want, wanted } from "./chime.js";
import { all, on } from "./dom.js";
import { events } from "./screen.js";
import { send } from "./taps.js";

const ACTIONS = ["notify-me", "push-me", "test-alert"];
const WHILE_SENDING_MS = 2000;
const list = document.getElementById("alert-list");
const canPush = isSecureContext && "serviceWorker" in navigator && "PushManager" in window;
const refresh = () => list.offsetParent && htmx.trigger(list, "refresh");
let again;

function dress() {
  for (const button of all("#push-me")) button.hidden = !canPush;
  for (const note of all("#no-push")) note.hidden = canPush;
  if (!list.querySelector(".problem")) for (const banner of all("#alerts-fail")) raise(banner, false);
  clearTimeout(again);
  if (list.querySelector("[data-sending]")) again = setTimeout(refresh, WHILE_SENDING_MS);
}

async function subscribe(key) {
  // Safari asks only while the tap is fresh, so this comes first.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("not allowed");
  await navigator.serviceWorker.register(document.body.dataset.workerUrl);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  // A browser has one subscription for all its games. It is replaced only if it was made for another key.
  return pushManager.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
}

on("click", "#push-me", async (button) => {
  try {
    const { endpoint, keys } = (await subscribe(button.dataset.pushKey)).toJSON();
    send("push-me", Object.entries({ endpoint, ...keys }), button);
  } catch {
    refuse(document.getElementById("push-refused").innerHTML, button);
  }
});

document.getElementById("chime").checked = wanted();
on("change", "#chime", (box) => want(box.checked));
events.addEventListener("answered", ({ detail }) => ACTIONS.includes(detail.tap.action) && refresh());
events.addEventListener("preview", ({ detail }) => detail === list && dress());
dress();
