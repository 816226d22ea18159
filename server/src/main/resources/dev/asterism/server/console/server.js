// Talks to the server. The password stays in this page's memory, and is stored nowhere.

const CONNECTION_GONE = new Set(['08003', '25P03', '57P01']);
const ARRIVED_TWICE = '08007';
const MAY_HAVE_RUN = 'The reply was lost, so the statement may have run, or may still be running. Check before you run it again.';

let authorization = null;

export class LoginError extends Error {}

/** The server no longer has a session. */
class SessionEnded extends Error {}

/** A request may have reached the server, and no reply came back. */
class NoReply extends Error {}

export function useCredentials(user, password) {
  authorization = `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`)))}`;
}

async function post(request, keepalive = false) {
  const headers = { 'Content-Type': 'application/json', ...(authorization && { Authorization: authorization }) };
  const noReply = () => Promise.reject(new NoReply('The server does not answer.'));
  const response = await fetch('console/api', { method: 'POST', headers, body: JSON.stringify(request), keepalive })
    .catch(noReply);
  // A proxy that gives up waiting answers with a status from 500, whatever becomes of the request.
  if (response.status >= 500) {
    return noReply();
  } else if (!response.ok) {
    throw new (response.status === 401 ? LoginError : Error)((await response.text()).trim());
  }
  return response.json().catch(noReply);
}

function failureOf({ message, state }) {
  const Failure = CONNECTION_GONE.has(state) ? SessionEnded : state === ARRIVED_TWICE ? NoReply : Error;
  return new Failure(`${message} (SQLSTATE ${state})`);
}

const succeeded = (reply) => (reply.error ? Promise.reject(failureOf(reply.error)) : reply);

/** A session, which opens when it is first needed. */
class Session {
  #opening = null;

  /** Gives the session's id, its user and role, and the server's version. */
  open() {
    this.#opening ??= post({ action: 'open', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })
      .then(succeeded)
      .catch((failure) => {
        this.#opening = null;
        throw failure;
      });
    return this.#opening;
  }

  async ask(request) {
    return succeeded(await post({ ...request, session: (await this.open()).session }));
  }

  /** If the request is lost, the session expires on the server. */
  close() {
    this.#opening?.then(({ session }) => post({ action: 'close', session }, true)).catch(() => {});
    this.#opening = null;
  }
}

/** Runs what the user writes. It has settings and a transaction, so once it has ended only the user replaces it. */
class EditorSession extends Session {
  #runs = 0;
  inTransaction = false;
  ended = false;

  /** The results of a script's statements. A failure's message says whether anything may have run. */
  async run(sql, maxRows) {
    // A browser repeats a request whose socket broke. So a refused run may have run before, and only a ping can tell.
    await this.ask({ action: 'ping' }).catch((failure) => this.#fail(failure, `Nothing was run. ${failure.message}`));
    const { results, inTransaction } = await this.ask({ action: 'run', number: ++this.#runs, sql, maxRows })
      .catch((failure) => this.#fail(failure, failure.constructor === Error ? failure.message : MAY_HAVE_RUN));
    this.ended = CONNECTION_GONE.has(results.at(-1)?.error?.state);
    this.inTransaction = inTransaction && !this.ended;
    return results;
  }

  #fail(failure, message) {
    this.ended = failure instanceof SessionEnded;
    this.inTransaction &&= !this.ended;
    throw Object.assign(failure, { message });
  }

  close() {
    super.close();
    this.inTransaction = this.ended = false;
  }
}

/** For the schema and the activity, which must answer while the editor's statement runs. It has no state to lose. */
class SideSession extends Session {
  /** Sends a request that changes nothing, in a new session if this one has ended. */
  async read(request) {
    const used = this.open();
    const reply = await post({ ...request, session: (await used).session });
    if (!CONNECTION_GONE.has((reply.error ?? reply.results?.at(-1)?.error)?.state)) {
      return succeeded(reply);
    } else if (used === this.open()) {
      // Otherwise another request has replaced it already.
      this.close();
    }
    return this.ask(request);
  }

  /** The rows of each query of a script, as objects. */
  async query(sql) {
    return rowsOf(await this.read({ action: 'run', sql, maxRows: 100_000 }));
  }

  /** Never repeated in a new session: after a restart, the id would name another query or session. */
  async kill(target, id) {
    rowsOf(await this.ask({ action: 'run', sql: `KILL ${target} ${id}`, maxRows: 0 }));
  }
}

function rowsOf({ results }) {
  return results.map(({ error, columns = [], rows = [] }) => {
    if (error) {
      throw failureOf(error);
    }
    return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column.name, row[index]])));
  });
}

export const editorSession = new EditorSession();

export const sideSession = new SideSession();
