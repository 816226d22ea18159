// Shows values as they are: NULL, empty text and spaces each look different, and a long value opens in full.

import { ask } from './dialog.js';
import { el, grid } from './dom.js';

const LONGEST_INLINE = 60;
const STRUCTURED = /^JSON|\[]$/;

export function valueOf(text) {
  if (text === null || text === '') {
    return el('span', { class: 'null' }, text === null ? 'NULL' : 'empty');
  }
  return el('span', { class: /^\s|\s$/.test(text) ? 'spaced' : null }, text);
}

function cell(text, { name, type }) {
  if (text === null || (text.length <= LONGEST_INLINE && !text.includes('\n'))) {
    return text && STRUCTURED.test(type) ? el('code', {}, text) : valueOf(text);
  }
  const start = text.slice(0, 2 * LONGEST_INLINE).replaceAll('\n', '↵');
  return el('button', { class: 'plain long', title: 'Show the whole value', onclick: () => ask(name, () => el('pre', { tabindex: 0 }, text)) },
    STRUCTURED.test(type) ? el('code', {}, start) : start);
}

export function rowTable({ columns, rows }) {
  return grid([
    ...columns.map((column, index) => ({
      title: [column.name, el('small', {}, column.type.toLowerCase())],
      class: column.numeric ? 'right' : null,
      cell: (row) => cell(row[index], column),
    })),
    { title: '', class: 'wide', cell: () => null },
  ], rows);
}
