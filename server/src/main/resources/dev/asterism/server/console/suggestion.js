// Offers the star that the loaded tables support, as SQL for the user to confirm.

import { refreshCatalog, tableNamed } from './catalog.js';
import { byId, el, empty, redraw, spacer } from './dom.js';
import { count } from './format.js';
import { edit } from './query.js';
import { linkTo, questionAbout } from './question.js';
import { loadSession } from './server.js';
import { fullName } from './sql.js';

const evidence = ({ table, column, parent, key, rows, matched }) => el('li', {},
  el('code', {}, `${table}.${column}`), ' → ', el('code', {}, `${parent}.${key}`),
  el('span', { class: 'muted' }, matched === rows
    ? ` matches in all ${count(rows)} rows`
    : ` matches in ${count(matched)} of ${count(rows)} rows; the others stay, with NULLs`));

const exploreLink = (table) => el('a', { class: 'button small', href: linkTo(questionAbout(table)) }, `Explore ${table.name}`);

/** The tables are those that were loaded. The star may also have others of the first one's schema. */
export async function suggestStar(tables) {
  const card = byId('suggestion');
  const [{ schema }] = tables;
  const cancel = el('button', { class: 'small', onclick: () => loadSession.ask({ action: 'cancel' }) }, 'Cancel');
  card.hidden = false;
  redraw(card, empty('Looking for a star among the tables… ', cancel));
  const { star } = await loadSession.readOnce({ action: 'findStar', schema, tables: tables.map(({ name }) => name) })
    .catch((failure) => {
      card.hidden = true;
      throw failure;
    });
  if (!star) {
    redraw(card, el('div', { class: 'toolbar head' },
      el('span', {}, 'The tables’ keys and values suggest no new star.'), spacer(), tables.filter(({ readable }) => readable).map(exploreLink)));
    return;
  }
  const create = async () => {
    await loadSession.read({ action: 'ping' });
    // One transaction, so that a failure leaves no key behind.
    await loadSession.change(`BEGIN;\n${star.sql};\nCOMMIT`).catch(async (failure) => {
      await loadSession.change('ROLLBACK');
      throw failure;
    });
    await refreshCatalog();
    card.hidden = true;
    location.hash = linkTo(questionAbout(tableNamed(fullName({ schema, name: star.name }))));
  };
  const confirm = el('button', { id: 'create-star', class: 'small primary', onclick: create }, 'Create and explore');
  redraw(card,
    el('div', { class: 'toolbar head' },
      el('strong', {}, '★ These tables form a star'),
      spacer(),
      el('button', { class: 'small', onclick: () => edit(star.sql) }, 'Open in the editor'),
      confirm),
    el('ul', {}, star.joins.map(evidence)),
    el('pre', {}, `${star.sql};`));
  if (document.activeElement === document.body) {
    confirm.focus();
  }
}
