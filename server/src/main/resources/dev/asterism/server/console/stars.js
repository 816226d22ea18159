// The stars view: a diagram of each star.

import { catalog, nodesOf, readColumns } from './catalog.js';
import { diagram } from './diagram.js';
import { badge, byId, el, empty, redraw, spacer } from './dom.js';
import { counted } from './format.js';
import { showRowsOf } from './query.js';
import { linkTo, questionAbout } from './question.js';
import { viewport } from './viewport.js';

const MAX_STARS = 30;
/** The view's padding and a card's border, on both sides. */
const FRAME = 34;

export async function showStars() {
  const { stars } = catalog;
  const drawn = stars.slice(0, MAX_STARS);
  await readColumns(drawn.flatMap(({ root }) => nodesOf(root)).map(({ table }) => table));
  redraw(byId('stars-view'),
    drawn.map(starCard),
    stars.length === 0 && empty('There is no star to draw. Load some files, declare one with CREATE STAR SCHEMA, or give tables foreign keys.'),
    stars.length > MAX_STARS && empty(`${counted(stars.length - MAX_STARS, 'more star')} not drawn.`));
}

function starCard(star) {
  const { name, view, root } = star;
  const room = byId('stars-view').clientWidth - FRAME;
  const { frame, controls } = viewport(diagram(star, room, (table) => table.readable && showRowsOf(table)), room);
  const source = view ?? root.table;
  return el('div', { class: 'card diagram' },
    el('div', { class: 'toolbar' },
      el('h2', {}, name),
      view ? badge('Declared star', 'warn') : badge('From foreign keys'),
      el('span', { class: 'muted' }, counted(nodesOf(root).length - 1, 'dimension')),
      spacer(),
      controls,
      source.readable && [
        el('button', { class: 'small', onclick: () => showRowsOf(source) }, 'Show rows'),
        el('a', { class: 'button small', href: linkTo(questionAbout(source)) }, 'Explore'),
      ]),
    frame);
}
