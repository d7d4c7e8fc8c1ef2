// Takes the seat for a device that is new here. A chat app that previews the link runs no script, and so takes none.
import { ask } from "./network.js";

const form = document.getElementById("door");
ask(form.action, { method: "POST" }).then((reply) => reply?.ok && location.reload());
