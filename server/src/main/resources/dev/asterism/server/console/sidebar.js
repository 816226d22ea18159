// The list of tables beside the views. On a narrow screen it is a drawer.

import { catalog, isSystem, onCatalog, readColumns } from './catalog.js';
import { byId, el, empty, redraw } from './dom.js';
import { insert } from './editor.js';
import { compact, counted } from './format.js';
import { openQueryView, showRowsOf } from './query.js';
import { fullName, identifier } from './sql.js';

const MAX_LISTED = 500;
const ICONS = { 'BASE TABLE': '▦', TEMPORARY: '▦', STAR: '★', 'MATERIALIZED VIEW': 'Σ' };

/** By name, so that they stay open when the schema is read again. */
const expanded = new Set();
let systemShown = false;

export const hideDrawer = () => { byId('show-tables').ariaExpanded = 'false'; };

export function startSidebar() {
  onCatalog(showTables);
  byId('filter').addEventListener('input', showTables);
  byId('show-tables').addEventListener('click', ({ currentTarget: button }) => {
    button.ariaExpanded = String(button.ariaExpanded !== 'true');
  });
}

async function showTables() {
  await readColumns(catalog.tables.filter((table) => expanded.has(fullName(table))));
  const wanted = byId('filter').value.trim().toLowerCase();
  const matching = [...catalog.temporary, ...catalog.tables].filter((table) =>
    (!isSystem(table) || systemShown || wanted) && `${table.schema}.${table.name}`.toLowerCase().includes(wanted));
  const schemas = [...Map.groupBy(matching.slice(0, MAX_LISTED), ({ schema }) => schema)]
    .sort(([left, [one]], [right, [other]]) => isSystem(one) - isSystem(other) || left.localeCompare(right));
  const toggleSystem = () => {
    systemShown = !systemShown;
    showTables();
  };
  redraw(byId('tables'),
    schemas.map(([schema, tables]) => [el('h3', {}, tables[0].type === 'TEMPORARY' ? 'Temporary' : schema), tables.map(entry)]),
    matching.length === 0 && empty(wanted ? 'No table matches.' : 'There are no tables yet.'),
    matching.length > MAX_LISTED && empty(`${counted(matching.length - MAX_LISTED, 'more table')}; type to find one.`),
    !wanted && empty(el('button', { class: 'small', 'data-key': 'system', onclick: toggleSystem }, `${systemShown ? 'Hide' : 'Show'} system tables`)));
}

function entry(table) {
  const key = fullName(table);
  const open = expanded.has(key);
  const toggle = () => {
    expanded[open ? 'delete' : 'add'](key);
    showTables();
  };
  const showRows = () => {
    hideDrawer();
    showRowsOf(table);
  };
  return [
    el('div', { class: 'entry' },
      el('button', { class: 'plain', 'data-key': key, 'aria-expanded': String(open), title: `${table.name} (${table.type.toLowerCase()})`, onclick: toggle },
        el('span', { class: table.type === 'STAR' ? 'icon star' : 'icon', 'aria-hidden': 'true' }, ICONS[table.type] ?? '◫'),
        el('span', { class: 'name' }, table.name),
        table.rows != null && el('small', {}, compact(table.rows))),
      table.readable && el('button', { class: 'small rows', 'data-key': `rows ${key}`, 'aria-label': `Rows of ${table.name}`, onclick: showRows }, 'Rows')),
    open && el('ul', {}, table.columns?.map((column) => columnEntry(key, column))),
  ];
}

function columnEntry(tableKey, { name, type }) {
  const use = () => {
    hideDrawer();
    openQueryView();
    insert(identifier(name));
  };
  return el('li', {},
    el('button', { class: 'plain', 'data-key': `${tableKey} ${name}`, title: 'Insert into the editor', onclick: use },
      el('span', { class: 'name' }, name), el('small', {}, type)));
}
