// The query view: runs the editor's text, and shows the outcome.

import { previewOf, refreshCatalog, setTemporary } from './catalog.js';
import { announce, byId, el, empty, redraw } from './dom.js';
import { appendStatement, chosenText, focusEditor, markFault, startEditor } from './editor.js';
import { counted, duration } from './format.js';
import { resultCard } from './results.js';
import { editorSession } from './server.js';

const MAX_ROWS = 1000;

let running = false;
let unmark = () => {};

function setRunning(now) {
  running = now;
  // A button that is disabled outright would lose the focus.
  byId('run').ariaDisabled = byId('profile').ariaDisabled = String(now || editorSession.ended);
  byId('ended').hidden = !editorSession.ended;
  if (!now && document.activeElement === byId('cancel')) {
    byId('run').focus();
  }
  byId('cancel').hidden = !now;
  byId('transaction').hidden = !editorSession.inTransaction;
}

/** Shows that the session is at work, and lets the user cancel. It does nothing while the session is busy or has ended. */
async function occupy(doing, work) {
  if (running || editorSession.ended) {
    return;
  }
  const began = performance.now();
  const ticker = setInterval(() => { byId('status').textContent = `${doing} for ${duration(performance.now() - began)}`; }, 100);
  setRunning(true);
  announce(null);
  try {
    await work();
  } finally {
    clearInterval(ticker);
    byId('status').textContent = '';
    setRunning(false);
  }
}

function execute(action) {
  const script = chosenText();
  return script.sql.trim() && occupy('Running', async () => {
    unmark();
    byId('results').replaceChildren();
    const reply = await editorSession.run({ action, sql: script.sql, cursor: script.cursor, maxRows: MAX_ROWS });
    show(reply, script);
    if (reply.temporary) {
      setTemporary(reply.temporary);
    }
    if (reply.changed) {
      refreshCatalog();
    }
  });
}

function show({ results, omitted, skipped }, script) {
  redraw(byId('results'),
    omitted > 0 && el('p', { class: 'muted' }, `${counted(omitted, 'earlier statement')} ran too.`),
    results.map((result) => resultCard(result, script, (work) => occupy('Downloading', work))),
    skipped > 0 && el('p', { id: 'skipped', class: 'muted' }, `The ${counted(skipped, 'statement')} after it did not run.`),
    results.length === 0 && empty('The text has no statement.'));
  byId('results').lastElementChild.scrollIntoView({ block: 'nearest' });
  const error = results.at(-1)?.error;
  if (error) {
    unmark = markFault(script.placeOf(error.at));
  }
}

export function openQueryView() {
  location.hash = 'query';
  byId('query-view').hidden = false;
}

/** Puts a statement in the editor. */
export function edit(sql) {
  openQueryView();
  appendStatement(sql);
}

export async function showRowsOf(table) {
  edit(await previewOf(table));
  await execute('run');
}

export function startQueryView() {
  const run = () => { execute('run'); };
  const profile = () => { execute('profile'); };
  startEditor({ 'Ctrl-Enter': run, 'Cmd-Enter': run, 'Shift-Ctrl-Enter': profile, 'Shift-Cmd-Enter': profile });
  byId('results').append(empty('Results appear here.'));
  byId('run').addEventListener('click', run);
  byId('profile').addEventListener('click', profile);
  byId('cancel').addEventListener('click', () => editorSession.ask({ action: 'cancel' }));
  byId('new-session').addEventListener('click', () => {
    editorSession.close();
    setTemporary(null);
    announce(null);
    setRunning(false);
    focusEditor();
  });
}
