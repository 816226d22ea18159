// The query view: runs the editor's text, and shows the outcome.

import { announce, byId, duration, empty } from './dom.js';
import { appendStatement, chosenText, startEditor } from './editor.js';
import { resultCard } from './results.js';
import { editorSession } from './server.js';
import { mayWrite } from './sql.js';

const MAX_ROWS = 1000;
const MAX_RESULTS = 100;
/** The kinds of statement that change nothing. EXPLAIN is not one, since it may run a write. */
const READING = new Set(['SELECT', 'SHOW', 'DESCRIBE']);

let running = false;
let afterChange;

function setRunning(now) {
  running = now;
  byId('run').disabled = byId('profile').disabled = now || editorSession.ended;
  byId('ended').hidden = !editorSession.ended;
  byId('cancel').hidden = !now;
  byId('transaction').hidden = !editorSession.inTransaction;
}

async function execute(sql, firstLine, closingWords = '') {
  if (running || editorSession.ended) {
    return;
  }
  const began = performance.now();
  const ticker = setInterval(() => { byId('status').textContent = `Running for ${duration(performance.now() - began)}`; }, 100);
  setRunning(true);
  announce(null);
  byId('results').replaceChildren();
  try {
    const results = await editorSession.run(sql, MAX_ROWS);
    const cards = results.slice(-MAX_RESULTS).map((result) => resultCard(result, firstLine));
    byId('results').replaceChildren(...cards);
    cards.at(-1)?.scrollIntoView({ block: 'nearest' });
    if (results.some(({ kind }) => kind && !READING.has(kind))) {
      afterChange();
    }
  } finally {
    clearInterval(ticker);
    byId('status').textContent = closingWords;
    setRunning(false);
  }
}

function run() {
  const { sql, line } = chosenText(false);
  return sql.trim() && execute(sql, line);
}

function profile() {
  const { sql, line } = chosenText(true);
  const statement = sql.replace(/^explain\b(\s+analyze\b|\s*\(\s*(analyze|verbose|costs|format|rules)\b[^()]*\))?/i, '');
  if (mayWrite(statement)) {
    // With the option spelled out, no word of the statement can turn it on.
    return execute(`EXPLAIN (ANALYZE false, FORMAT JSON) ${statement}`, line, 'Not run, since it would change rows. Run it with EXPLAIN ANALYZE to measure it.');
  }
  return statement && execute(`EXPLAIN (ANALYZE, FORMAT JSON) ${statement}`, line);
}

/** Puts a query in the editor, and runs it. */
export function showQuery(sql) {
  location.hash = 'query';
  byId('query-view').hidden = false;
  appendStatement(sql);
  return run();
}

/** The listener runs after statements that may have changed the schema. */
export function startQueryView(listener) {
  afterChange = listener;
  startEditor();
  byId('results').append(empty('Results appear here.'));
  byId('run').addEventListener('click', run);
  byId('profile').addEventListener('click', profile);
  byId('cancel').addEventListener('click', () => editorSession.ask({ action: 'cancel' }));
  byId('new-session').addEventListener('click', () => {
    editorSession.close();
    announce(null);
    setRunning(false);
    byId('sql').focus();
  });
  byId('sql').addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      (event.shiftKey ? profile : run)();
    }
  });
}
