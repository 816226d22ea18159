// Talks to the server. The password stays in this page's memory, and is stored nowhere.

const CONNECTION_GONE = new Set(['08003', '25P03', '57P01']);
const ARRIVED_TWICE = '08007';
const MAY_HAVE_RUN = 'The reply was lost, so the statement may have run, or may still be running. Check before you run it again.';

let authorization = null;

export class LoginError extends Error {}

/** The server no longer has a session. */
export class SessionEnded extends Error {}

/** A request may have reached the server, and no reply came back. */
export class NoReply extends Error {}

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
  return Object.assign(new Failure(`${message} (SQLSTATE ${state})`), { state });
}

const succeeded = (reply) => (reply.error ? Promise.reject(failureOf(reply.error)) : reply);

/** A session, which opens when it is first needed. */
class Session {
  #opening = null;
  #numbered = 0;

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

  /** For a request that must not run twice, since a browser repeats one whose socket broke. */
  askOnce(request) {
    return this.ask({ ...request, number: ++this.#numbered });
  }

  /** If the request is lost, the session expires on the server. */
  close() {
    this.#opening?.then(({ session }) => post({ action: 'close', session }, true)).catch(() => {});
    this.#opening = null;
  }
}

/** Runs what the user writes. It has settings and a transaction, so once it has ended only the user replaces it. */
class EditorSession extends Session {
  inTransaction = false;
  ended = false;

  /** Runs or profiles a script. A failure's message says whether anything may have run. */
  async run(request) {
    // A refused run may be the browser's second try, so only a ping before it can tell that nothing ran.
    await this.ask({ action: 'ping' }).catch((failure) => this.#fail(failure, `Nothing was run. ${failure.message}`));
    const reply = await this.askOnce(request)
      .catch((failure) => this.#fail(failure, failure.constructor === Error ? failure.message : MAY_HAVE_RUN));
    this.ended = CONNECTION_GONE.has(reply.results.at(-1)?.error?.state);
    this.inTransaction = reply.inTransaction && !this.ended;
    return reply;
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

/** For a view that must answer while the editor's statement runs. It has no settings or transaction to lose. */
class SideSession extends Session {
  /** Sends a request that changes nothing, in a new session if this one has ended. */
  async read(request) {
    const used = this.open();
    const reply = await post({ ...request, session: (await used).session });
    if (!CONNECTION_GONE.has(reply.error?.state)) {
      return succeeded(reply);
    } else if (used === this.open()) {
      // Otherwise another request has replaced it already.
      this.close();
    }
    return this.ask(request);
  }

  /** Sends a request that may take long. If someone ends the session meanwhile, it is not started again. */
  async readOnce(request) {
    await this.read({ action: 'ping' });
    return this.ask(request);
  }

  /** The rows of some of the server's own listings, as objects. Those that take tables are about these alone. */
  async list(listings, tables = []) {
    const reply = await this.read({ action: 'list', listings, tables });
    return Object.assign(reply.results.map(objectsOf), { mayLoad: reply.mayLoad });
  }

  /** The result of one query. */
  async query(sql, maxRows) {
    return succeeded((await this.readOnce({ action: 'run', sql, maxRows })).results[0]);
  }

  /** Runs a script that changes something. It is never repeated in a new session, where an id may mean another thing. */
  async change(sql) {
    await succeeded((await this.askOnce({ action: 'run', sql, maxRows: 0 })).results.at(-1) ?? {});
  }
}

export const objectsOf = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map((column, index) => [column.name, row[index]])));

export const editorSession = new EditorSession();

export const sideSession = new SideSession();

export const exploreSession = new SideSession();

export const loadSession = new SideSession();

export const closeSessions = () => [editorSession, sideSession, exploreSession, loadSession].forEach((session) => session.close());
