// One file on its way into a table: it is sent, read for a preview, and then loaded.

import { saveFile } from './download.js';
import { LoginError, NoReply, SessionEnded, loadSession } from './server.js';

/** With its encoding, a piece still fits the smallest request that a server takes. */
const PIECE_BYTES = 384 << 10;
const PROGRESS_MILLIS = 300;
const MAY_HAVE_LOADED = 'The reply was lost, so the file may have been loaded. Check the table before you load it again.';

let lastId = 0;

const base64Of = (blob) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), {
    onload: () => resolve(reader.result.slice(reader.result.lastIndexOf(',') + 1)),
    onerror: () => reject(new Error('The browser cannot read the file.')),
  });
  reader.readAsDataURL(blob);
});

/** A file's name without its endings, as a name that SQL needs no quotes for. */
const tableFor = (fileName) => fileName.replace(/(\.\w{1,7})?(\.gz|\.zst)?$/i, '').replace(/[^\p{L}\p{N}]+/gu, '_')
  .replace(/^_|_$/g, '').replace(/^(?=\d|$)/, 't_').toLowerCase();

export class Upload {
  id = ++lastId;
  options = {};
  setsAside = false;
  /** What it is doing, such as "Sending", and the share of that which is done; null while it rests. */
  stage = 'Waiting';
  share = 0;
  preview = null;
  loaded = null;
  error = null;
  #sentTo = null;
  #stopped = false;

  /** onChange hears of each new state, and onProgress of each new share. */
  constructor(file, onChange, onProgress) {
    Object.assign(this, { file, onChange, onProgress, table: tableFor(file.name) });
  }

  get isReady() {
    return !this.stage && !this.loaded && this.preview !== null;
  }

  read() {
    return this.#attempt('Reading', async (request) => {
      this.preview = null;
      this.preview = await loadSession.ask({ ...request, action: 'preview' });
    });
  }

  load() {
    return this.#attempt('Loading', async (request) => {
      this.loaded = await loadSession.askOnce({ ...request, action: 'load', table: this.table })
        .catch((failure) => Promise.reject(failure instanceof NoReply ? new Error(MAY_HAVE_LOADED) : failure));
      this.#sentTo = null;
      if (this.loaded.rejected > 0) {
        await saveFile(loadSession, `${this.table}-rejects.csv`);
      }
    });
  }

  async stop() {
    this.#stopped = true;
    await loadSession.ask({ action: 'cancel' });
  }

  /** Frees the server's copy. Without an answer, that goes when the session does. */
  discard() {
    return loadSession.ask({ action: 'discard', file: this.id }).catch(() => {});
  }

  #enter(stage) {
    Object.assign(this, { stage, share: 0 });
    this.onChange(this);
  }

  #advance(share) {
    this.share = share;
    this.onProgress(this);
  }

  async #attempt(stage, work) {
    this.error = null;
    this.#stopped = false;
    let watch;
    try {
      await this.#send();
      this.#enter(stage);
      watch = setInterval(() => loadSession.ask({ action: 'progress' }).then(({ share }) => share && this.#advance(share), () => {}), PROGRESS_MILLIS);
      await work({ file: this.id, name: this.file.name, options: this.options, setsAside: this.setsAside });
    } catch (failure) {
      this.error = failure.message;
      if (failure instanceof SessionEnded) {
        loadSession.close();
      } else if (failure instanceof LoginError) {
        throw failure;
      }
    } finally {
      clearInterval(watch);
      this.#enter(null);
    }
  }

  /** The copy lasts as long as the session, so a new session gets the file again. */
  async #send() {
    await loadSession.read({ action: 'ping' });
    const { session } = await loadSession.open();
    if (this.#sentTo === session) {
      return;
    }
    this.#enter('Sending');
    try {
      await this.#sendPieces();
    } catch (failure) {
      await this.discard();
      throw failure;
    }
    this.#sentTo = session;
  }

  async #sendPieces() {
    for (let offset = 0; offset === 0 || offset < this.file.size; offset += PIECE_BYTES) {
      if (this.#stopped) {
        throw new Error('Cancelled.');
      }
      const data = this.file.size === 0 ? '' : await base64Of(this.file.slice(offset, offset + PIECE_BYTES));
      await loadSession.ask({ action: 'upload', file: this.id, offset, data });
      this.#advance(Math.min(1, (offset + PIECE_BYTES) / this.file.size));
    }
  }
}
