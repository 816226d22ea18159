// Draws one star: the fact table in the middle with its arms on both sides, or on the left if that would be too wide.

import { nodesOf } from './catalog.js';
import { svg } from './dom.js';
import { counted } from './format.js';

const WIDTH = 184;
const HEAD = 46;
const ROW = 19;
const COLUMN_GAPS = { roomy: 72, tight: 26 };
const NODE_GAP = 20;
const MARGIN = 16;
const LISTED = { fact: 17, dimension: 6 };

/** The picture, arranged to fit a width if it can. A table that is chosen goes to onChoice. */
export function diagram({ name, root }, room, onChoice) {
  measure(root, LISTED.fact);
  const nodes = nodesOf(root);
  let bounds;
  for (const [bothSides, gap] of [[true, 'roomy'], [true, 'tight'], [false, 'roomy'], [false, 'tight']]) {
    arrange(root, bothSides, COLUMN_GAPS[gap]);
    bounds = boundsOf(nodes);
    if (bounds.width <= room) {
      break;
    }
  }
  return svg('svg', { viewBox: Object.values(bounds).join(' '), role: 'group', 'aria-label': `The star ${name}` },
    nodes.map((node) => box(node, node === root, onChoice)),
    nodes.flatMap((parent) => parent.children.map((child) => link(parent, child))));
}

function boundsOf(nodes) {
  const left = Math.min(...nodes.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...nodes.map(({ y }) => y)) - MARGIN;
  const width = Math.max(...nodes.map(({ x }) => x)) + WIDTH + MARGIN - left;
  return { left, top, width, height: Math.max(...nodes.map((node) => node.y + node.height)) + MARGIN - top };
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

function arrange(root, bothSides, gap) {
  const right = [];
  const left = [];
  root.children.forEach((arm) => (bothSides && spanOf(left) < spanOf(right) ? left : right).push(arm));
  Object.assign(root, { x: 0, y: -root.height / 2 });
  stack(right, root, WIDTH + gap);
  stack(left, root, -WIDTH - gap);
}

function stack(nodes, parent, step) {
  let top = parent.y + (parent.height - spanOf(nodes)) / 2;
  for (const node of nodes) {
    Object.assign(node, { x: parent.x + step, y: top + (node.span - node.height) / 2 });
    stack(node.children, node, step);
    top += node.span + NODE_GAP;
  }
}

const rowMiddle = (index) => HEAD + 6 + ROW * (index + 0.5);

function shorten(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : text;
}

function box(node, isFact, onChoice) {
  const { table, role, height } = node;
  const subtitle = [role !== table.name && table.name, table.rows != null && counted(table.rows, 'row')].filter(Boolean).join(' · ');
  const text = (y, kind, words, end = false) =>
    svg('text', { x: end ? WIDTH - 12 : 12, y, class: kind, 'text-anchor': end ? 'end' : null }, words);
  const attributes = {
    class: isFact ? 'node fact' : 'node',
    transform: `translate(${node.x} ${node.y})`,
    role: 'button',
    tabindex: 0,
    onclick: () => onChoice(table),
    onkeyup: ({ key }) => (key === 'Enter' || key === ' ') && onChoice(table),
  };
  return svg('g', attributes,
    svg('title', {}, `Show rows of ${table.name}`),
    svg('rect', { class: 'box', width: WIDTH, height, rx: 9 }),
    svg('path', { class: 'head', d: `M0 ${HEAD}V9Q0 0 9 0H${WIDTH - 9}Q${WIDTH} 0 ${WIDTH} 9V${HEAD}Z` }),
    svg('rect', { class: 'outline', width: WIDTH, height, rx: 9 }),
    text(20, 'title', shorten(role, 18)),
    text(37, 'note', shorten(subtitle, 27)),
    node.columns.flatMap(({ name, type }, index) => [
      text(rowMiddle(index) + 4, node.joining.has(name) ? 'key' : null, shorten(name, 24 - Math.min(type.length, 11))),
      text(rowMiddle(index) + 4, 'note', shorten(type, 11), true),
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
