// Draws each star: the fact table in the middle, and its arms growing to the left and to the right.

import { previewOf, readColumns } from './catalog.js';
import { badge, byId, counted, el, empty, svg } from './dom.js';
import { showQuery } from './query.js';

const MAX_STARS = 30;
const WIDTH = 204;
const HEAD = 46;
const ROW = 19;
const COLUMN_GAP = 76;
const NODE_GAP = 20;
const MARGIN = 26;
const LISTED = { fact: 17, dimension: 6 };
/** A wide star shrinks to fit, but no further than this; then it scrolls. */
const SMALLEST_SCALE = 0.6;

const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

export async function showStars(stars) {
  const drawn = stars.slice(0, MAX_STARS);
  await readColumns(drawn.flatMap(({ root }) => nodesOf(root)).map(({ table }) => table));
  byId('stars-view').replaceChildren(...drawn.map(starCard));
  if (stars.length === 0) {
    byId('stars-view').append(empty('There is no star to draw. Declare one with CREATE STAR SCHEMA, or give tables foreign keys.'));
  } else if (stars.length > MAX_STARS) {
    byId('stars-view').append(empty(`${counted(stars.length - MAX_STARS, 'more star')} not drawn.`));
  }
}

function starCard({ name, view, root }) {
  return el('div', { class: 'card diagram' },
    el('div', { class: 'toolbar' },
      el('h2', {}, name),
      view ? badge('Declared star', 'warn') : badge('From foreign keys'),
      el('span', { class: 'muted' }, counted(nodesOf(root).length - 1, 'dimension')),
      el('button', { class: 'small', onclick: () => showQuery(previewOf(view ?? root.table)) }, 'Show rows')),
    diagram(name, root));
}

function diagram(name, root) {
  measure(root, LISTED.fact);
  arrange(root);
  const nodes = nodesOf(root);
  const left = Math.min(...nodes.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...nodes.map(({ y }) => y)) - MARGIN;
  const width = Math.max(...nodes.map(({ x }) => x)) + WIDTH + MARGIN - left;
  const height = Math.max(...nodes.map((node) => node.y + node.height)) + MARGIN - top;
  const picture = svg('svg', { viewBox: `${left} ${top} ${width} ${height}`, role: 'img', 'aria-label': `The star ${name}` },
    nodes.map((node) => box(node, node === root)),
    nodes.flatMap((parent) => parent.children.map((child) => link(parent, child))));
  picture.style.maxWidth = `${width}px`;
  picture.style.minWidth = `${width * SMALLEST_SCALE}px`;
  return picture;
}

/** Picks the columns that a node lists, those that join it first, and finds the height of its whole branch. */
function measure(node, listed) {
  const all = node.table.columns;
  const position = (child) => all.findIndex(({ name }) => name === child.parentColumns[0]);
  node.children.sort((one, other) => position(one) - position(other));
  node.joining = new Set([...(node.keys ?? []), ...node.children.flatMap((child) => child.parentColumns)]);
  const keys = all.filter(({ name }) => node.joining.has(name));
  const others = all.filter(({ name }) => !node.joining.has(name));
  node.columns = [...keys, ...others].slice(0, all.length === listed + 1 ? all.length : Math.max(listed, keys.length));
  node.unlisted = all.length - node.columns.length;
  node.height = HEAD + ROW * (node.columns.length + Math.sign(node.unlisted)) + 12;
  node.children.forEach((child) => measure(child, LISTED.dimension));
  node.span = Math.max(node.height, spanOf(node.children));
}

const spanOf = (nodes) => nodes.reduce((sum, node) => sum + node.span + NODE_GAP, -NODE_GAP);

function arrange(root) {
  const right = [];
  const left = [];
  root.children.forEach((arm) => (spanOf(left) < spanOf(right) ? left : right).push(arm));
  Object.assign(root, { x: 0, y: -root.height / 2 });
  stack(right, root, 1);
  stack(left, root, -1);
}

function stack(nodes, parent, direction) {
  let top = parent.y + (parent.height - spanOf(nodes)) / 2;
  for (const node of nodes) {
    Object.assign(node, { x: parent.x + direction * (WIDTH + COLUMN_GAP), y: top + (node.span - node.height) / 2 });
    stack(node.children, node, direction);
    top += node.span + NODE_GAP;
  }
}

const rowMiddle = (index) => HEAD + 6 + ROW * (index + 0.5);

function shorten(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : text;
}

function box(node, isFact) {
  const { table, role, height } = node;
  const subtitle = [role !== table.name && table.name, counted(table.rows ?? 0, 'row')].filter(Boolean).join(' · ');
  const text = (y, kind, words, end = false) =>
    svg('text', { x: end ? WIDTH - 12 : 12, y, class: kind, 'text-anchor': end ? 'end' : null }, words);
  return svg('g', { class: isFact ? 'node fact' : 'node', transform: `translate(${node.x} ${node.y})`, onclick: () => showQuery(previewOf(table)) },
    svg('title', {}, `Show rows of ${table.name}`),
    svg('rect', { class: 'box', width: WIDTH, height, rx: 9 }),
    svg('path', { class: 'head', d: `M0 ${HEAD}V9Q0 0 9 0H${WIDTH - 9}Q${WIDTH} 0 ${WIDTH} 9V${HEAD}Z` }),
    svg('rect', { class: 'outline', width: WIDTH, height, rx: 9 }),
    text(20, 'title', shorten(role, 20)),
    text(37, 'note', shorten(subtitle, 30)),
    node.columns.flatMap(({ name, type }, index) => [
      text(rowMiddle(index) + 4, node.joining.has(name) ? 'key' : null, shorten(name, 26 - type.length)),
      text(rowMiddle(index) + 4, 'note', type, true),
    ]),
    node.unlisted > 0 && text(rowMiddle(node.columns.length) + 4, 'note', counted(node.unlisted, 'more column')));
}

/** A curve from the parent's column to the child's key; dashed for an outer join. */
function link(parent, child) {
  const heightOf = (node, column) => node.y + rowMiddle(Math.max(0, node.columns.findIndex(({ name }) => name === column)));
  const [fromX, toX] = child.x > parent.x ? [parent.x + WIDTH, child.x] : [parent.x, child.x + WIDTH];
  const [fromY, toY] = [heightOf(parent, child.parentColumns[0]), heightOf(child, child.keys[0])];
  const middle = (fromX + toX) / 2;
  return svg('g', {},
    svg('title', {}, child.keys.map((key, index) => `${child.parentColumns[index]} = ${key}`).join(' AND ')),
    svg('path', { class: child.outer ? 'link outer' : 'link', d: `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}` }),
    svg('circle', { cx: fromX, cy: fromY, r: 2.5 }),
    svg('circle', { cx: toX, cy: toY, r: 4 }));
}
