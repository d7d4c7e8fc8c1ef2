// The shell's side of the worker: starts it, and hands it one request at a time.
import { ROOT } from "./release.js";

// A tablet is slower than a server, and first has to load the program.
const CONFINED_SLOWNESS = 3;
class TooDemanding extends Error {}
let worker;
let queue = Promise.resolve();

function send(message) {
  return new Promise((resolve, reject) => {
    let deadline = null;
    const fail = (error) => {
      clearTimeout(deadline);
      worker.terminate();
      reject(deadline ? new TooDemanding() : error);
    };
    worker.onerror = (event) => fail(new Error(event.message ?? "The worker did not load."));
    worker.onmessage = ({ data }) => {
      if (data.error) return fail(data.error);
      clearTimeout(deadline);
      deadline = data.confinedFor ? setTimeout(fail, CONFINED_SLOWNESS * data.confinedFor * 1000) : null;
      if (data.answer) resolve(data.answer);
    };
    worker.postMessage(message);
  });
}

export function start(isUpdate = false) {
  worker = new Worker(`${ROOT}static/app/worker.js`, { type: "module" });
  return send({ isUpdate });
}

export const stop = () => worker?.terminate();

async function respond(request) {
  try {
    return await send(request);
  } catch (error) {
    // Nothing of that request was stored. A new worker says why it is refused.
    await start();
    return send({ ...request, [error instanceof TooDemanding ? "isTooDemanding" : "hasCrashed"]: true });
  }
}

export function ask(request) {
  queue = queue.then(() => respond(request));
  return queue;
}
