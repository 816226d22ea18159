// Starts the console: the login, then the views. A page serves one login, so nothing that it holds reaches the next.

import { showActivity, startActivityView } from './activity.js';
import { readCatalog } from './catalog.js';
import { announce, badge, byId, empty } from './dom.js';
import { forgetDraft, openDraftOf } from './editor.js';
import { startQueryView } from './query.js';
import { LoginError, editorSession, sideSession, useCredentials } from './server.js';
import { showTables } from './sidebar.js';
import { showStars } from './stars.js';

/** Carries a message to the login form across a reload. */
const FAREWELL = 'asterism.farewell';

let catalog = { tables: [], stars: [] };
let entered = false;

const VIEWS = new Map([
  ['query', () => byId('sql').focus()],
  ['stars', () => showStars(catalog.stars)],
  ['activity', showActivity],
]);

function showView() {
  const current = VIEWS.has(location.hash.slice(1)) ? location.hash.slice(1) : 'query';
  for (const name of VIEWS.keys()) {
    byId(`${name}-view`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === current ? 'page' : null;
  }
  return VIEWS.get(current)();
}

async function refreshCatalog() {
  catalog = await readCatalog();
  showTables(catalog.tables);
  if (!byId('stars-view').hidden) {
    await showStars(catalog.stars);
  }
}

async function enter() {
  const { user, role, version } = await sideSession.open();
  entered = true;
  openDraftOf(user);
  byId('who').replaceChildren(user, badge(role));
  byId('version').textContent = version;
  byId('login').hidden = true;
  byId('app').hidden = false;
  await refreshCatalog();
  await showView();
}

function closeSessions() {
  editorSession.close();
  sideSession.close();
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
byId('filter').addEventListener('input', () => showTables(catalog.tables));
byId('refresh').addEventListener('click', refreshCatalog);
startQueryView(refreshCatalog);
startActivityView();
enter();
