// The activity view: running queries, sessions and recent queries, read each second while it is shown.

import { announce, badge, bar, byId, el, empty, grid, redraw } from './dom.js';
import { count, duration } from './format.js';
import { sideSession } from './server.js';

const PERIOD_MILLIS = 1000;
const TONES = { running: 'good', active: 'good', queued: 'warn', 'idle in transaction': 'warn' };

const plain = (title, field) => ({ title, cell: (row) => String(row[field]) });
const STATE = { title: 'State', cell: ({ state }) => badge(state, TONES[state]) };
const TIME = { title: 'Time', class: 'right', cell: ({ ms }) => duration(ms) };
const TEXT = { title: 'Statement', class: 'wide', cell: ({ sql }) => el('code', { title: sql }, sql.replace(/\s+/g, ' ').trim()) };

const killer = (label, target) => ({
  title: '',
  cell: ({ id }) => el('button', { class: 'small danger', 'data-key': id, onclick: () => kill(target, id) }, label),
});

const RUNNING = [
  plain('Id', 'id'), plain('Session', 'session'), plain('User', 'user'), STATE, TIME,
  { title: 'Progress', cell: ({ progress }) => progress != null && bar(progress) },
  TEXT, killer('Cancel', 'QUERY'),
];
const SESSIONS = [
  plain('Id', 'id'), plain('User', 'user'), plain('Role', 'role'), plain('Client', 'client'), STATE,
  { title: 'Idle for', class: 'right', cell: ({ idleMs, state }) => state !== 'active' && duration(idleMs) },
  { ...plain('Application', 'application'), class: 'wide' },
  killer('End', 'SESSION'),
];
const RECENT = [
  plain('Id', 'id'),
  { title: 'Started', cell: ({ started }) => new Date(started).toLocaleTimeString() },
  plain('User', 'user'),
  { title: 'Outcome', cell: ({ state, error }) => el('span', { title: error }, state ? badge(state, 'bad') : badge('done', 'good')) },
  TIME,
  { title: 'Rows', class: 'right', cell: ({ rows }) => count(rows) },
  TEXT,
];

/** While a button is down, replacing the rows would lose the click. */
let pressed = false;
let failing = false;

/** Replacing the rows would lose a selection in them. */
const hasSelection = () => !getSelection().isCollapsed && byId('activity-view').contains(getSelection().anchorNode);

async function kill(target, id) {
  if (target === 'QUERY' || confirm(`End session ${id}, and roll back its transaction?`)) {
    await sideSession.change(`KILL ${target} ${id}`);
    await showActivity();
  }
}

export async function showActivity() {
  const { running, sessions, recent } = await sideSession.read({ action: 'activity' });
  const fill = (id, columns, rows, otherwise) => redraw(byId(id), rows.length > 0 ? grid(columns, rows) : empty(otherwise));
  if (!pressed && !hasSelection()) {
    fill('running', RUNNING, running, 'Nothing is running.');
    fill('sessions', SESSIONS, sessions, 'Nobody is connected.');
    fill('recent', RECENT, recent, 'No query has ended yet.');
  }
}

async function poll() {
  try {
    if (byId('activity-view').checkVisibility() && !document.hidden) {
      const recovered = failing;
      failing = true;
      await showActivity();
      failing = false;
      if (recovered) {
        announce(null);
      }
    }
  } finally {
    setTimeout(poll, PERIOD_MILLIS);
  }
}

export function startActivityView() {
  byId('activity-view').addEventListener('pointerdown', () => { pressed = true; });
  addEventListener('pointerup', () => { pressed = false; });
  addEventListener('pointercancel', () => { pressed = false; });
  document.addEventListener('selectionchange', () => { byId('paused').hidden = !hasSelection(); });
  poll();
}
