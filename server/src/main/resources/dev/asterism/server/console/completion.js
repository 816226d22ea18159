// Completes keywords, tables, and the columns of the tables that the text names.

import './lib/codemirror.js';
import './lib/show-hint.js';
import { catalog, isSystem, readColumns } from './catalog.js';
import { el } from './dom.js';
import { KEYWORDS, fullName, identifier } from './sql.js';

const WORD_BEFORE = /[\p{L}\p{N}_]*$/u;
const MAX_OFFERED = 50;
const MAX_NAMED_TABLES = 50;

async function candidates(editor, qualified) {
  const text = editor.getValue().toLowerCase();
  const tables = [...catalog.temporary, ...catalog.tables];
  const named = tables
    .filter((table) => text.includes(table.name.toLowerCase()) && (!isSystem(table) || text.includes(table.schema)))
    .slice(0, MAX_NAMED_TABLES);
  // Typing goes on while the server is away.
  await readColumns(named).catch(() => {});
  const inPath = (table) => qualified || table.schema === 'public' || table.type === 'TEMPORARY';
  return [
    ...named.flatMap(({ columns = [] }) => columns.map(({ name, type }) => ({ name, text: identifier(name), note: type }))),
    ...tables.filter((table) => qualified || !isSystem(table)).map((table) =>
      ({ name: table.name, text: inPath(table) ? identifier(table.name) : fullName(table), note: table.schema })),
    ...[...new Set(tables.map(({ schema }) => schema))].map((name) => ({ name, text: identifier(name), note: 'schema' })),
    ...(qualified ? [] : [...KEYWORDS]).map((name) => ({ name, text: name.toUpperCase(), note: '' })),
  ];
}

async function hint(editor) {
  const to = editor.getCursor();
  const before = editor.getLine(to.line).slice(0, to.ch);
  const typed = WORD_BEFORE.exec(before)[0].toLowerCase();
  const from = { line: to.line, ch: to.ch - typed.length };
  const matching = (await candidates(editor, before[from.ch - 1] === '.'))
    .filter(({ name }) => name.toLowerCase().startsWith(typed) && name.toLowerCase() !== typed);
  const list = [...Map.groupBy(matching, ({ text }) => text).values()].slice(0, MAX_OFFERED).map(([{ name, text, note }]) => ({
    text,
    render: (item) => item.append(el('span', {}, note ? name : text), el('small', {}, note)),
  }));
  return { list, from, to };
}

export function complete(editor) {
  editor.showHint({ hint, completeSingle: false });
}

/** Offers words unasked. Enter then still ends the line, unless the arrow keys have chosen a word. */
export function completeWhileTyping(editor, { origin }) {
  const cursor = editor.getCursor();
  const typed = WORD_BEFORE.exec(editor.getLine(cursor.line).slice(0, cursor.ch))[0];
  if (origin !== '+input' || editor.state.completionActive || !/^\D./u.test(typed) || /string|comment/.test(editor.getTokenTypeAt(cursor))) {
    return;
  }
  let chosen = false;
  const move = (step) => (_, menu) => {
    chosen = true;
    menu.moveFocus(step);
  };
  const enter = (_, menu) => {
    if (chosen) {
      return menu.pick();
    }
    menu.close();
    return globalThis.CodeMirror.Pass;
  };
  editor.showHint({ hint, completeSingle: false, extraKeys: { Up: move(-1), Down: move(1), Enter: enter } });
}
