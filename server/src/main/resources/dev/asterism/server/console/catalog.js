// The tables and stars that the user may use, as the server last listed them.

import { impliedStars } from './implied-stars.js';
import { objectsOf, sideSession } from './server.js';
import { fullName, identifier } from './sql.js';

const SHORT_TYPES = {
  'character varying': 'varchar',
  character: 'char',
  'double precision': 'double',
  'time without time zone': 'time',
  'timestamp without time zone': 'timestamp',
  'timestamp with time zone': 'timestamptz',
};
const ELEMENT_TYPES = { int2: 'smallint', int4: 'integer', int8: 'bigint', float4: 'real', float8: 'double', bool: 'boolean' };

/**
 * A star is a tree of nodes, each with its table, its role and its children. A child also has the keys that join it, its
 * parent's columns that they match, and whether the join is outer. Only the editor's session has the temporary tables.
 */
export const catalog = { tables: [], temporary: [], stars: [], mayLoad: false };

const listeners = [];
let readings = 0;

export const onCatalog = (listener) => listeners.push(listener);

export const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

export const isSystem = ({ type }) => type.startsWith('SYSTEM');

/** The table that a user means by NAME or SCHEMA.NAME, with or without double quotes. */
export function tableNamed(written) {
  const folded = (text) => text.replaceAll('"', '').toLowerCase();
  const meant = [folded(written), folded(`public.${written}`)];
  return catalog.tables.find(({ schema, name }) => meant.includes(folded(`${schema}.${name}`)));
}

const keyOf = (...names) => JSON.stringify(names);

export async function refreshCatalog() {
  const reading = ++readings;
  const listings = await sideSession.list(['TABLES', 'STARS', 'STAR_RELATIONS', 'FOREIGN_KEYS']);
  const [listed, declared, relations, references] = listings;
  const tables = new Map(listed.map((row) => [
    keyOf(row.table_schema, row.table_name),
    { schema: row.table_schema, name: row.table_name, type: row.table_type, rows: row.row_count, readable: row.readable === 'true' },
  ]));
  // A table that was made between two of those listings is known only by name.
  const tableAt = (schema, name) => tables.get(keyOf(schema, name)) ?? { schema, name };
  const stars = declared.map((row) => declaredStar(row, relations, tableAt));
  stars.push(...impliedStars(references, tableAt, new Set(stars.map(({ root }) => root.table))));
  if (reading > (catalog.reading ?? 0)) {
    Object.assign(catalog, { reading, tables: [...tables.values()], stars, mayLoad: listings.mayLoad });
    listeners.forEach((listener) => listener());
  }
}

/** Takes the editor's listing of its temporary tables' columns; null if it has none. */
export function setTemporary(listing) {
  catalog.temporary = [...Map.groupBy(listing ? objectsOf(listing) : [], (row) => row.table_name)]
    .map(([name, rows]) => ({ schema: 'pg_temp', name, type: 'TEMPORARY', readable: true, columns: rows.map(columnOf) }));
  listeners.forEach((listener) => listener());
}

function declaredStar(star, relations, tableAt) {
  const root = { table: tableAt(star.table_schema, star.table_name), role: star.role_name, children: [] };
  const byRole = new Map([[root.role.toLowerCase(), root]]);
  for (const row of relations.filter((each) => each.star_schema === star.star_schema && each.star_name === star.star_name)) {
    const node = {
      table: tableAt(row.table_schema, row.table_name),
      role: row.role_name,
      keys: row.key_columns.split(', '),
      parentColumns: row.parent_columns.split(', '),
      outer: row.join_type === 'LEFT',
      children: [],
    };
    byRole.get(row.parent_role_name.toLowerCase()).children.push(node);
    byRole.set(node.role.toLowerCase(), node);
  }
  const view = Object.assign(tableAt(star.star_schema, star.star_name), { type: 'STAR' });
  return { name: star.star_name, view, root, roles: [...byRole.values()] };
}

/** Gives each of these tables its columns: their names, their types, and whether the user may read them. */
export async function readColumns(tables) {
  const missing = [...new Set(tables)].filter((table) => !table.columns);
  if (missing.length > 0) {
    const [rows] = await sideSession.list(['COLUMNS'], missing.map(({ name }) => name));
    for (const table of missing) {
      table.columns = rows.filter((row) => row.table_schema === table.schema && row.table_name === table.name).map(columnOf);
    }
  }
}

const columnOf = (row) => ({ name: row.column_name, type: shortType(row), readable: row.readable !== 'false' });

function shortType({ data_type: type, udt_name: own }) {
  if (type === 'ARRAY') {
    return `${ELEMENT_TYPES[own.slice(1)] ?? own.slice(1)}[]`;
  }
  return type === 'USER-DEFINED' ? own : SHORT_TYPES[type] ?? type;
}

/** A query for a table's first rows. A user with few grants gets the columns that they may read. */
export async function previewOf(table) {
  await readColumns([table]);
  const { role } = await sideSession.open();
  const readable = table.columns.filter((column) => column.readable).map(({ name }) => identifier(name));
  return `SELECT ${role === 'none' && readable.length > 0 ? readable.join(', ') : '*'} FROM ${fullName(table)} LIMIT 100`;
}
