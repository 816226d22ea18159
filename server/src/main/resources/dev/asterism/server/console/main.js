// Starts the console: the login, then the views.

import { showActivity, startActivityView } from './activity.js';
import { readCatalog } from './catalog.js';
import { announce, badge, byId } from './dom.js';
import { forgetDraft } from './editor.js';
import { startQueryView } from './query.js';
import { LoginError, editorSession, sideSession, useCredentials } from './server.js';
import { showTables } from './sidebar.js';
import { showStars } from './stars.js';

let catalog = { tables: [], stars: [] };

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

/** Whatever fails ends up here. */
function report({ reason }) {
  const asksForLogin = reason instanceof LoginError || !byId('login').hidden;
  byId('app').hidden = asksForLogin;
  byId('login').hidden = !asksForLogin;
  if (asksForLogin) {
    byId('login-error').textContent = byId('login-user').value && reason.message;
    byId(byId('login-user').value ? 'login-password' : 'login-user').focus();
  } else {
    announce(reason.message);
  }
}

addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event);
});
addEventListener('hashchange', showView);
addEventListener('pagehide', closeSessions);
addEventListener('beforeunload', (event) => editorSession.inTransaction && event.preventDefault());
byId('login').addEventListener('submit', (event) => {
  event.preventDefault();
  closeSessions();
  useCredentials(byId('login-user').value, byId('login-password').value);
  byId('login-password').value = '';
  byId('log-out').hidden = false;
  enter();
});
byId('log-out').addEventListener('click', () => {
  forgetDraft();
  location.reload();
});
byId('filter').addEventListener('input', () => showTables(catalog.tables));
byId('refresh').addEventListener('click', refreshCatalog);
startQueryView(refreshCatalog);
startActivityView();
enter();
