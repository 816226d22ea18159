// The list of tables beside the views.

import { previewOf, readColumns } from './catalog.js';
import { byId, compact, counted, el, empty } from './dom.js';
import { insert } from './editor.js';
import { showQuery } from './query.js';
import { identifier } from './sql.js';

const MAX_LISTED = 500;
const SYSTEM = 'information_schema';
const ICONS = { 'BASE TABLE': '▦', STAR: '★' };

/** By name, so that they stay open when the schema is read again. */
const expanded = new Set();
let systemShown = false;

export function showTables(tables) {
  const wanted = byId('filter').value.trim().toLowerCase();
  const matching = tables.filter(({ schema, name }) =>
    (schema !== SYSTEM || systemShown || wanted) && `${schema}.${name}`.toLowerCase().includes(wanted));
  const listed = matching.slice(0, MAX_LISTED);
  const schemas = [...new Set(listed.map(({ schema }) => schema))]
    .sort((left, right) => (left === SYSTEM) - (right === SYSTEM) || left.localeCompare(right));
  const toggleSystem = () => {
    systemShown = !systemShown;
    showTables(tables);
  };
  byId('tables').replaceChildren(el('div', {},
    schemas.flatMap((schema) => [el('h3', {}, schema), ...listed.filter((table) => table.schema === schema).map(entry)]),
    listed.length === 0 && empty(wanted ? 'No table matches.' : 'There are no tables yet.'),
    matching.length > MAX_LISTED && empty(`${counted(matching.length - MAX_LISTED, 'more table')}; type to find one.`),
    !wanted && empty(el('button', { class: 'small', onclick: toggleSystem }, `${systemShown ? 'Hide' : 'Show'} system tables`))));
}

function entry(table) {
  const preview = previewOf(table);
  const columns = el('ul', {});
  const details = el('details', { open: expanded.has(preview) ? '' : null },
    el('summary', { title: `${table.name} (${table.type.toLowerCase()})` },
      el('span', { class: table.type === 'STAR' ? 'icon star' : 'icon' }, ICONS[table.type] ?? '◫'),
      el('span', { class: 'name' }, table.name),
      table.rows != null && el('small', {}, compact(table.rows)),
      el('button', { class: 'small', onclick: () => showQuery(preview) }, 'Rows')),
    columns);
  details.addEventListener('toggle', async () => {
    if (!details.open) {
      expanded.delete(preview);
      return;
    }
    expanded.add(preview);
    await readColumns([table]);
    columns.replaceChildren(...table.columns.map(({ name, type }) =>
      el('li', { title: 'Insert into the editor', onclick: () => insert(identifier(name)) },
        el('span', { class: 'name' }, name), el('small', {}, type))));
  });
  return details;
}
