// The SQL editor. Its draft lasts as long as the browser's tab, and is shown only to the user who wrote it.

import { byId, el } from './dom.js';
import { pieces, statementAt } from './sql.js';

const DRAFT = 'asterism.draft';
const AUTHOR = 'asterism.author';
const LONGEST_COLOURED = 50_000;

const area = byId('sql');

function paint() {
  const sql = area.value;
  const parts = sql.length > LONGEST_COLOURED ? [{ text: sql }] : pieces(sql);
  // The blank end lets the copy scroll as far as the text area, which has scroll bars.
  byId('colours').replaceChildren(
    el('span', {}, parts.map(({ text, kind }) => (kind ? el('span', { class: kind }, text) : text))),
    `${' '.repeat(8)}\n\n\n`);
  byId('gutter').textContent = `${sql.split('\n').map((_, index) => index + 1).join('\n')}\n\n\n`;
  follow();
}

function follow() {
  byId('colours').scrollTo(area.scrollLeft, area.scrollTop);
  byId('gutter').scrollTop = area.scrollTop;
}

function changed() {
  paint();
  if (area.value.length <= LONGEST_COLOURED) {
    sessionStorage.setItem(DRAFT, area.value);
  }
}

export function startEditor() {
  area.addEventListener('input', changed);
  area.addEventListener('scroll', follow);
}

export const forgetDraft = () => sessionStorage.removeItem(DRAFT);

export function openDraftOf(user) {
  if (sessionStorage.getItem(AUTHOR) !== user) {
    forgetDraft();
    sessionStorage.setItem(AUTHOR, user);
  }
  area.value = sessionStorage.getItem(DRAFT) ?? '';
  paint();
}

/** Types text in place of the selection. */
export function insert(text) {
  area.focus();
  area.setRangeText(text, area.selectionStart, area.selectionEnd, 'end');
  changed();
}

/** Adds a statement after what is there, and selects it. */
export function appendStatement(sql) {
  const before = area.value.trimEnd();
  area.setSelectionRange(before.length, area.value.length);
  insert(`${before && (before.endsWith(';') ? '\n\n' : ';\n\n')}${sql};`);
  area.setSelectionRange(area.value.length - sql.length - 1, area.value.length);
  area.scrollTop = area.scrollHeight;
}

/** The selection; without one, everything or just the statement at the cursor. It comes with its first line's number. */
export function chosenText(oneStatement) {
  const selected = area.selectionEnd > area.selectionStart;
  let range = selected ? { start: area.selectionStart, end: area.selectionEnd } : { start: 0, end: area.value.length };
  if (oneStatement) {
    const { start, end } = statementAt(area.value.slice(range.start, range.end), selected ? 0 : area.selectionStart);
    range = { start: range.start + start, end: range.start + end };
  }
  return { sql: area.value.slice(range.start, range.end), line: area.value.slice(0, range.start).split('\n').length };
}

export function selectLine(line) {
  const lines = area.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] ?? '').length);
}
