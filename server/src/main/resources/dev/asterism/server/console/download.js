// Downloads a whole result. The server writes the file, as COPY does, and the page fetches it piece by piece.

import { el } from './dom.js';
import { identifier, literal } from './sql.js';

const FORMATS = [['csv', 'CSV'], ['parquet', 'Parquet']];
/** Types whose name alone, without a size or labels, would not hold the value. */
const HOLDERS = { DECIMAL: 'NUMERIC', CHAR: 'VARCHAR', ENUM: 'VARCHAR' };

/** A session holds one file to fetch, so downloads take turns. */
let lastDownload = null;

/** A query for all of a result's rows. One that may not run again is spelled out, if the page has it whole; else null. */
export function queryOf({ repeatable, more, shortened, columns, rows }, sql) {
  if (repeatable) {
    return () => sql;
  }
  const typed = (value, index) =>
    `CAST(${value === null ? 'NULL' : literal(value)} AS ${columns[index].type.replace(/^\w+/, (name) => HOLDERS[name] ?? name)})`;
  const values = () => (rows.length > 0 ? rows : [columns.map(() => null)]).map((row) => `(${row.map(typed)})`);
  const labels = columns.map(({ name }, index) => `c${index} AS ${identifier(name)}`);
  return more || shortened ? null
    : () => `SELECT ${labels} FROM (VALUES ${values()}) AS shown (${columns.map((_, index) => `c${index}`)}) LIMIT ${rows.length}`;
}

/** Saves the file that the session has just written. */
export async function saveFile(session, name) {
  const pieces = [];
  for (let offset = 0, piece = null; piece?.size !== 0; offset += piece.size) {
    const { data } = await session.ask({ action: 'download', offset });
    piece = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
    pieces.push(piece);
  }
  const url = URL.createObjectURL(new Blob(pieces));
  el('a', { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}

export function downloadButtons(session, query, name, occupy) {
  const save = (format) => {
    lastDownload = Promise.allSettled([lastDownload]).then(async () => {
      await session.ask({ action: 'export', sql: query(), format });
      await saveFile(session, `${name}.${format}`);
    });
    return lastDownload;
  };
  return FORMATS.map(([format, label]) => el('button', {
    class: `small ${format}`,
    'data-key': format,
    title: `Download every row as ${label}. A query runs again for that.`,
    onclick: () => occupy(() => save(format)),
  }, `↓ ${label}`));
}
