// The rollups view: the materialized views, and for an admin the advice on further ones.

import { refreshCatalog } from './catalog.js';
import { badge, bar, byId, el, empty, grid, redraw, spacer } from './dom.js';
import { count, counted, duration, size } from './format.js';
import { edit } from './query.js';
import { sideSession } from './server.js';

const COLUMNS = [
  { title: 'Name', cell: (row) => [el('span', { class: 'muted' }, `${row.rollup_schema}.`), el('strong', {}, row.rollup_name)] },
  { title: 'Kind', cell: ({ kind }) => (kind === 'ROLLUP' ? badge('always exact', 'good') : badge('changes at REFRESH', 'warn')) },
  { title: 'Rows', class: 'right', cell: (row) => count(row.row_count) },
  { title: 'Size', class: 'right', cell: (row) => size(row.bytes) },
  { title: 'Uses', class: 'right', cell: (row) => count(row.uses) },
  { title: 'Computed ahead', cell: (row) => row.current_share !== null && bar(row.current_share) },
  { title: 'Why it is not used', class: 'wide wrapped', cell: (row) => row.why_unused },
];

export async function showRollups() {
  const isAdmin = (await sideSession.open()).role === 'admin';
  const [rollups, advice] = await sideSession.list(isAdmin ? ['ROLLUPS', 'ROLLUP_ADVICE'] : ['ROLLUPS']);
  redraw(byId('rollups'), rollups.length > 0
    ? grid(COLUMNS, rollups)
    : empty('There is no rollup. CREATE MATERIALIZED VIEW makes one, and queries then use it without naming it.'));
  byId('advice-title').hidden = !isAdmin;
  redraw(byId('advice'),
    advice?.map(adviceCard),
    advice?.length === 0 && el('div', { class: 'card' }, empty('No rollup would speed up the recent queries.')));
}

function adviceCard(advice) {
  const create = async ({ currentTarget: button }) => {
    button.disabled = true;
    await sideSession.change(advice.statement).finally(() => { button.disabled = false; });
    await Promise.all([showRollups(), refreshCatalog()]);
  };
  const queries = Number(advice.queries) === 1 ? 'one recent query' : `${count(advice.queries)} recent queries`;
  return el('div', { class: 'card' },
    el('div', { class: 'toolbar head' },
      el('strong', {}, `Would have saved about ${duration(Number(advice.estimated_ms_saved))} in ${queries}`),
      el('span', { class: 'muted' }, `about ${counted(advice.estimated_rows, 'row')}, ${size(advice.estimated_bytes)}`),
      spacer(),
      el('button', { class: 'small', onclick: () => edit(advice.statement) }, 'Open in the editor'),
      el('button', { class: 'small primary', onclick: create }, 'Create')),
    el('pre', {}, advice.statement));
}
