// Runs Django in Pyodide. It answers one request at a time, and only once what that request changed is stored.
import { DATA_DIR, DatabaseFile } from "./database-file.js";
import { RELEASE, ROOT, SCOPE } from "./addresses.js";
import { read } from "./storage.js";

const WASM_PAGE_BYTES = 65536;
let pyodide, handler, database, file;
// While an update is on trial, this is what was stored before it. Nothing is then saved.
let beforeUpdate;
let [isTooDemanding, spareMemory] = [false, Number.POSITIVE_INFINITY];

// config/app/programs.py calls these around a program that reads a user's file.
const confining = {
  confine(seconds, maxMemory) {
    if (isTooDemanding) return false;
    spareMemory = maxMemory;
    postMessage({ confinedFor: seconds });
    return true;
  },
  setFree() {
    spareMemory = Number.POSITIVE_INFINITY;
    postMessage({ confinedFor: 0 });
  },
};
// A tablet would kill the whole page long before WebAssembly ran out of memory.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (pages * WASM_PAGE_BYTES > spareMemory) throw new RangeError("This program may have no more memory.");
  spareMemory -= pages * WASM_PAGE_BYTES;
  return grow.call(this, pages);
};

// Puts the libraries and Staffwork's own code in Python's file system.
async function addFiles(FS, { sitePackages }) {
  const [index, tree] = await Promise.all([fetch(`${ROOT}python.json`), fetch(`${ROOT}python.bin`)]);
  const [files, bytes] = await Promise.all([index.json(), tree.arrayBuffer()]);
  for (const [name, start, end] of files) {
    const path = `${sitePackages}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(bytes, start, end - start), { canOwn: true });
  }
}

async function loadPython() {
  const { loadPyodide } = await import(`${ROOT}pyodide/pyodide.mjs`);
  const env = {
    DJANGO_SETTINGS_MODULE: "config.app.settings",
    STAFFWORK_DATA_DIR: DATA_DIR,
    APP_URL: SCOPE,
    APP_STATIC_URL: `${ROOT}static/`,
  };
  pyodide = await loadPyodide({ indexURL: `${ROOT}pyodide/`, env, fsInit: addFiles });
  pyodide.registerJsModule("worker", confining);
  ({ handler, database } = pyodide.pyimport("config.app.start"));
}

async function forgetChanges() {
  database.close();
  file = new DatabaseFile(pyodide.FS, await read());
}

async function start({ isOnTrial }) {
  const [stored] = await Promise.all([read(), loadPython()]);
  file = new DatabaseFile(pyodide.FS, stored);
  if (!database.prepare()) return { isOutdated: true };
  if (isOnTrial) {
    beforeUpdate = stored;
    return { screenToCheck: database.check_screens() };
  }
  try {
    await file.save();
  } catch (error) {
    // The games must open even on a full device, so that they can be copied.
    if (!stored.bytes.length) throw error;
    await forgetChanges();
  }
  return {};
}

async function endTrial() {
  const { bytes, updatedTo } = beforeUpdate;
  // An update that was cut off at its very end has made its backup, and has since migrated the games.
  await file.save(bytes.length && updatedTo !== RELEASE ? bytes : undefined);
  beforeUpdate = undefined;
  return {};
}

function asReply(answer) {
  const [head, body] = answer.toJs();
  answer.destroy();
  return { ...JSON.parse(head), body };
}

async function respond(request, mayRetry = true) {
  const { url, method, headers, body } = request;
  const head = JSON.stringify({ url, method, headers });
  if (request.hasCrashed) return asReply(handler.refuse(head, "crashed"));
  isTooDemanding = request.isTooDemanding;
  // A tap that was left waiting is sent again after the trial.
  if (beforeUpdate && method !== "GET") return { status: 503, headers: {}, cookies: [] };
  const reply = asReply(handler.answer(head, body));
  if (beforeUpdate) return reply;
  try {
    await file.save();
    return reply;
  } catch (error) {
    await forgetChanges();
    if (mayRetry && error.name !== "QuotaExceededError") return respond(request, false);
    return handler.may_go_unsaved(head) ? reply : asReply(handler.refuse(head, "not stored"));
  }
}

// A message has one key, which names what to call. The shell sends nothing more until it has the answer.
addEventListener("message", async ({ data }) => {
  try {
    const [[name, argument]] = Object.entries(data);
    postMessage({ answer: await { start, endTrial, respond }[name](argument) });
  } catch (error) {
    console.error(error);
    postMessage({ error: { name: error.name, message: String(error.message).trim().split("\n").at(-1) } });
  }
});
