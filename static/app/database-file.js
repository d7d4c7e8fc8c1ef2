// The SQLite file in Python's memory. It notes the blocks that are written, so that saving costs as much as a change.
import { BLOCK_BYTES, write } from "./storage.js";

export const DATA_DIR = "/data";
const PATH = `${DATA_DIR}/staffwork.sqlite3`;

export class DatabaseFile {
  // Takes Emscripten's file system, and what `read` gave. Any earlier file goes, with its unsaved changes.
  constructor(FS, { bytes, revision }) {
    FS.mkdirTree(DATA_DIR);
    if (FS.analyzePath(PATH).exists) FS.unlink(PATH);
    FS.writeFile(PATH, bytes);
    const { node } = FS.lookupPath(PATH);
    const inMemory = node.stream_ops;
    const noting = (stream, buffer, offset, length, position) => {
      const end = (position + length) / BLOCK_BYTES;
      for (let number = Math.floor(position / BLOCK_BYTES); number < end; number++) this.changed.add(number);
      return inMemory.write(stream, buffer, offset, length, position);
    };
    node.stream_ops = { ...inMemory, write: noting };
    Object.assign(this, { node, revision, changed: new Set() });
  }

  async save(backup) {
    if (!this.changed.size && !backup) return;
    const { contents, usedBytes } = this.node;
    const bytes = new Uint8Array(contents.buffer, contents.byteOffset, usedBytes);
    this.revision = await write({ bytes, numbers: this.changed, revision: this.revision, backup });
    this.changed.clear();
  }
}
