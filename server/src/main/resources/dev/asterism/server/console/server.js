// Talks to the server. The password stays in this page's memory, and is stored nowhere.

const CONNECTION_GONE = new Set(['08003', '25P03', '57P01']);

let authorization = null;

export class LoginError extends Error {}

export function useCredentials(user, password) {
  authorization = `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`)))}`;
}

async function post(request, keepalive = false) {
  const headers = { 'Content-Type': 'application/json', ...(authorization && { Authorization: authorization }) };
  const response = await fetch('console/api', { method: 'POST', headers, body: JSON.stringify(request), keepalive })
    .catch(() => Promise.reject(new Error('The server does not answer.')));
  if (!response.ok) {
    const Failure = response.status === 401 || response.status === 429 ? LoginError : Error;
    throw new Failure((await response.text()).trim());
  }
  return response.json();
}

const failureOf = (error) => new Error(`${error.message} (SQLSTATE ${error.state})`);

/** A session, which opens when it is first needed. */
class Session {
  #opening = null;
  inTransaction = false;

  /** Gives the session's id, its user and role, and the server's version. */
  open() {
    this.#opening ??= post({ action: 'open', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })
      .then((reply) => (reply.error ? Promise.reject(failureOf(reply.error)) : reply))
      .catch((failure) => {
        this.#opening = null;
        throw failure;
      });
    return this.#opening;
  }

  /** An expired session is replaced. The request has then not run, so it is sent again, unless a transaction was lost. */
  async ask(request, mayRepeat = true) {
    const reply = await post({ ...request, session: (await this.open()).session });
    if (CONNECTION_GONE.has((reply.error ?? reply.results?.at(-1)?.error)?.state)) {
      const lostTransaction = this.inTransaction;
      this.close();
      if (reply.error && lostTransaction) {
        throw new Error('The session has ended, and its transaction was rolled back. Nothing was run.');
      } else if (reply.error && mayRepeat) {
        return this.ask(request, false);
      }
    }
    if (reply.error) {
      throw failureOf(reply.error);
    }
    this.inTransaction = reply.inTransaction ?? this.inTransaction;
    return reply;
  }

  /** The rows of each statement of a script, as objects. */
  async query(sql) {
    const { results } = await this.ask({ action: 'run', sql, maxRows: 100_000 });
    return results.map(({ error, columns = [], rows = [] }) => {
      if (error) {
        throw failureOf(error);
      }
      return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column.name, row[index]])));
    });
  }

  /** If the request is lost, the session expires on the server. */
  close() {
    this.#opening?.then(({ session }) => post({ action: 'close', session }, true)).catch(() => {});
    this.#opening = null;
    this.inTransaction = false;
  }
}

export const editorSession = new Session();

/** For the schema and the activity, which must answer while the editor's statement runs. */
export const sideSession = new Session();
