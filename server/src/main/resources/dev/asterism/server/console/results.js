// Shows what statements gave.

import { badge, count, counted, duration, el, grid } from './dom.js';
import { selectLine } from './editor.js';
import { planView } from './plan.js';

/** A card for one statement's result. Its script began at the editor's line firstLine. */
export function resultCard(result, firstLine) {
  if (result.error) {
    return failureCard(result.error, firstLine + result.line - 1 + (result.error.line ?? 1) - 1);
  }
  const plan = planView(result);
  const notices = result.notices.map((notice) => el('p', { class: 'muted' }, notice));
  return el('div', { class: 'card result' },
    el('div', { class: 'toolbar' },
      el('strong', {}, plan ? 'Plan' : summary(result)),
      el('span', { class: 'muted' }, duration(result.ms)),
      result.more && badge('There are more rows; use COPY TO or a client for all of them', 'warn'),
      result.columns && !plan && el('button', { class: 'small', onclick: () => download(result) }, 'Save as CSV')),
    notices,
    result.columns && el('div', { class: 'scroll' }, plan ?? rowTable(result)));
}

function summary({ rows, more, count: changed }) {
  if (rows) {
    return more ? `First ${count(rows.length)} rows` : counted(rows.length, 'row');
  }
  return changed > 0 ? `${counted(changed, 'row')} changed` : 'Done';
}

function failureCard(error, line) {
  return el('div', { class: 'card result failed' },
    el('div', { class: 'toolbar' },
      el('strong', {}, 'Failed'),
      badge(error.state, 'bad'),
      error.constraint && badge(error.constraint, 'bad'),
      el('button', { class: 'small', onclick: () => selectLine(line) }, `Go to line ${line}`)),
    el('p', {}, error.message));
}

function rowTable({ columns, rows }) {
  const value = (text) => (text === null ? el('span', { class: 'null' }, 'NULL') : el('span', { title: text.length > 40 ? text : null }, text));
  return grid([
    ...columns.map(({ name, type, numeric }, index) => ({
      title: [name, el('small', {}, type.toLowerCase())],
      class: numeric ? 'right' : null,
      cell: (row) => value(row[index]),
    })),
    { title: '', class: 'wide', cell: () => null },
  ], rows);
}

function download({ columns, rows }) {
  const field = (text) => (text === '' || /[",\r\n]/.test(text ?? '') ? `"${text.replaceAll('"', '""')}"` : text ?? '');
  const lines = [columns.map(({ name }) => name), ...rows].map((row) => `${row.map(field).join(',')}\n`);
  const url = URL.createObjectURL(new Blob(lines, { type: 'text/csv' }));
  el('a', { href: url, download: 'result.csv' }).click();
  URL.revokeObjectURL(url);
}
