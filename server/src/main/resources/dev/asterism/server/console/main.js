// Starts the console: the login, then the views. A page serves one login, so nothing that it holds reaches the next.

import { showActivity, startActivityView } from './activity.js';
import { catalog, onCatalog, refreshCatalog } from './catalog.js';
import { announce, badge, byId, empty } from './dom.js';
import { forgetDraft } from './draft.js';
import { focusEditor, openDraftOf } from './editor.js';
import { showExplore } from './explore.js';
import { startLoadView } from './load.js';
import { startQueryView } from './query.js';
import { showRollups } from './rollups.js';
import { LoginError, closeSessions, editorSession, sideSession, useCredentials } from './server.js';
import { hideDrawer, startSidebar } from './sidebar.js';
import { showStars } from './stars.js';

/** Carries a message to the login form across a reload. */
const FAREWELL = 'asterism.farewell';

const VIEWS = new Map([
  ['query', focusEditor],
  ['explore', showExplore],
  ['stars', showStars],
  ['load', () => {}],
  ['rollups', showRollups],
  ['activity', showActivity],
]);
/** These views read the schema anew when they open, since others may have changed it. */
const OF_SCHEMA = new Set(['explore', 'stars', 'load']);

let entered = false;
let current = null;

/** The address names the view, and after a question mark what the view shows. */
async function showView() {
  const named = location.hash.slice(1).split('?')[0];
  const before = current;
  current = VIEWS.has(named) && (named !== 'load' || catalog.mayLoad) ? named : 'query';
  for (const name of VIEWS.keys()) {
    byId(`${name}-view`).hidden = name !== current;
    document.querySelector(`nav [href^="#${name}"]`).ariaCurrent = name === current ? 'page' : null;
  }
  hideDrawer();
  if (before && before !== current && OF_SCHEMA.has(current)) {
    await refreshCatalog();
  }
  await VIEWS.get(current)();
}

async function refresh() {
  await refreshCatalog();
  announce(null);
  if (current !== 'query') {
    await VIEWS.get(current)();
  }
}

async function enter() {
  const { user, role, version } = await sideSession.open();
  entered = true;
  byId('who').replaceChildren(user, ...(role === 'none' ? [] : [badge(role)]));
  byId('version').textContent = version;
  byId('login').hidden = true;
  byId('app').hidden = false;
  openDraftOf(user);
  await refreshCatalog();
  await showView();
}

function leave() {
  byId('app').hidden = true;
  closeSessions();
  location.reload();
}

function askForLogin(message) {
  byId('login').hidden = false;
  byId('log-in').disabled = false;
  byId('login-error').textContent = byId('login-user').value ? message : sessionStorage.getItem(FAREWELL);
  sessionStorage.removeItem(FAREWELL);
  byId(byId('login-user').value ? 'login-password' : 'login-user').focus();
}

/** Whatever fails ends up here. */
function report({ reason }) {
  if (entered && reason instanceof LoginError) {
    sessionStorage.setItem(FAREWELL, `Your session has ended, so log in again. ${reason.message}`);
    leave();
  } else if (reason instanceof LoginError || !byId('login').hidden) {
    askForLogin(reason.message);
  } else if (entered) {
    announce(reason.message);
  } else {
    document.body.append(empty(`${reason.message} Reload the page to try again.`));
  }
}

addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event);
});
addEventListener('hashchange', () => entered && showView());
addEventListener('pagehide', closeSessions);
// A page that the browser brings back from its history would still have its password and results.
addEventListener('pageshow', (event) => event.persisted && leave());
addEventListener('beforeunload', (event) => editorSession.inTransaction && event.preventDefault());
byId('login').addEventListener('submit', (event) => {
  event.preventDefault();
  byId('log-in').disabled = true;
  useCredentials(byId('login-user').value, byId('login-password').value);
  byId('login-password').value = '';
  byId('log-out').hidden = false;
  enter();
});
byId('log-out').addEventListener('click', () => {
  if (!editorSession.inTransaction || confirm('Log out, and roll back the open transaction?')) {
    forgetDraft();
    leave();
  }
});
byId('refresh').addEventListener('click', refresh);
onCatalog(() => { document.querySelector('nav [href="#load"]').hidden = !catalog.mayLoad; });
startSidebar();
startQueryView();
startLoadView();
startActivityView();
enter();
