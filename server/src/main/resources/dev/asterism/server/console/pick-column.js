// A dialog that picks one column of a star or a table.

import { catalog, readColumns } from './catalog.js';
import { ask } from './dialog.js';
import { el, empty, redraw } from './dom.js';

/** A star has every column of each role in turn, under its own name or with the role before it. */
async function byRole(table) {
  const roles = catalog.stars.find(({ view }) => view === table)?.roles ?? [];
  await readColumns(roles.map((node) => node.table));
  const owners = roles.flatMap(({ role, table: { columns } }) => columns.map(({ name }) => ({ role, names: [name, `${role}_${name}`] })));
  let next = 0;
  return Map.groupBy(table.columns, ({ name }) => {
    const found = owners.findIndex(({ names }, index) => index >= next && names.includes(name));
    next = found < 0 ? next : found + 1;
    return owners[found]?.role ?? table.name;
  });
}

/** Gives the chosen column, of those that suit and any extra ones, or undefined. Enter in the search field takes the first match. */
export async function pickColumn(title, table, suits, ...extra) {
  const groups = [...await byRole(table), ['Other', extra]];
  return ask(title, (finish) => {
    const list = el('div', { class: 'choices' });
    const search = el('input', { type: 'search', placeholder: 'Find a column', 'aria-label': 'Find a column', autofocus: true, oninput: () => fill() });
    const choice = (column) => el('button', { type: 'button', class: 'plain', onclick: () => finish(column) },
      el('span', { class: 'name' }, column.name), el('small', {}, column.type));
    const fill = () => {
      const wanted = search.value.trim().toLowerCase();
      const offered = groups
        .map(([role, columns]) => [role, columns.filter((each) => each.readable && suits(each) && each.name.toLowerCase().includes(wanted))])
        .filter(([, columns]) => columns.length > 0);
      redraw(list, offered.map(([role, columns]) => [el('h3', {}, role), columns.map(choice)]), offered.length === 0 && empty('No column matches.'));
    };
    const takeFirst = (event) => {
      event.preventDefault();
      list.querySelector('button')?.click();
    };
    fill();
    return el('form', { onsubmit: takeFirst }, search, list);
  });
}
