// Keeps the SQLite file in IndexedDB, a block at a time. This layout is a stored format: later releases must read it.
import { RELEASE, SCOPE } from "./addresses.js";

export const BLOCK_BYTES = 4096;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// "blocks" has the file's blocks by number. "about" has its "revision", the "backup" from before the last update, and
// the release that made that backup, as "updated to".
async function connect() {
  const opening = indexedDB.open(`staffwork ${new URL(SCOPE).pathname}`, 1);
  opening.onupgradeneeded = () => {
    for (const name of ["blocks", "about"]) opening.result.createObjectStore(name);
  };
  return result(opening);
}

let connection;
async function transaction(mode) {
  connection ??= await connect();
  // With this durability, a transaction is complete only once the system has written it to the disk.
  const opened = connection.transaction(["blocks", "about"], mode, { durability: "strict" });
  return [opened, opened.objectStore("blocks"), opened.objectStore("about")];
}

// This connects again, since Safari can drop a connection while the tablet sleeps.
export async function read() {
  connection?.close();
  connection = undefined;
  const [, blocks, about] = await transaction("readonly");
  const asked = [blocks.getAll(), about.get("revision"), about.get("updated to")];
  const [parts, revision = 0, updatedTo] = await Promise.all(asked.map(result));
  const bytes = new Uint8Array(parts.length * BLOCK_BYTES);
  for (const [number, part] of parts.entries()) bytes.set(part, number * BLOCK_BYTES);
  return { bytes, revision, updatedTo };
}

export async function readBackup() {
  const [, , about] = await transaction("readonly");
  return result(about.get("backup"));
}

export async function hasBackup() {
  const [, , about] = await transaction("readonly");
  return (await result(about.count("backup"))) > 0;
}

// Stores the blocks with these numbers, all or none, provided that the file is still at this revision.
export async function write({ bytes, numbers, revision, backup }) {
  const [writing, blocks, about] = await transaction("readwrite");
  return new Promise((resolve, reject) => {
    writing.oncomplete = () => resolve(revision + 1);
    writing.onabort = () => reject(writing.error ?? new Error("Another tab has saved meanwhile."));
    about.get("revision").onsuccess = ({ target }) => (target.result ?? 0) === revision || writing.abort();
    try {
      about.put(revision + 1, "revision");
      if (backup) about.put(backup, "backup");
      if (backup) about.put(RELEASE, "updated to");
      for (const number of numbers) blocks.put(bytes.slice(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES), number);
      blocks.delete(IDBKeyRange.lowerBound(bytes.length / BLOCK_BYTES));
    } catch (error) {
      // Left alone, the transaction would commit the blocks that it has got so far.
      reject(error);
      writing.abort();
    }
  });
}
