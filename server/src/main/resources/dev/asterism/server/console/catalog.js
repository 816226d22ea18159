// Reads the schema from information_schema.

import { sideSession } from './server.js';
import { identifier, literal } from './sql.js';

/** Bounds a star that is drawn from foreign keys, where paths can multiply. */
const MAX_NODES = 40;

const CATALOG = `
  SELECT table_schema, table_name, table_type, row_count FROM information_schema.tables
    LEFT JOIN information_schema.table_sizes USING (table_schema, table_name) ORDER BY lower(table_name);
  SELECT * FROM information_schema.star_schemas ORDER BY star_name;
  SELECT * FROM information_schema.star_relations ORDER BY ordinal_position;
  SELECT r.constraint_name, c.table_schema, c.table_name, c.column_name,
         p.table_schema AS parent_schema, p.table_name AS parent_name, p.column_name AS parent_column
    FROM information_schema.referential_constraints r
    JOIN information_schema.key_column_usage c
      ON c.constraint_schema = r.constraint_schema AND c.constraint_name = r.constraint_name AND c.table_name = r.table_name
    JOIN information_schema.key_column_usage p
      ON p.constraint_schema = r.unique_constraint_schema AND p.constraint_name = r.unique_constraint_name
     AND p.ordinal_position = c.position_in_unique_constraint AND p.position_in_unique_constraint IS NULL
   ORDER BY c.ordinal_position`;

const keyOf = (...names) => JSON.stringify(names);

/** Always with its schema, since the editor's session may look for names in another. */
const fullName = ({ schema, name }) => `${identifier(schema)}.${identifier(name)}`;

export const previewOf = (table) => `SELECT * FROM ${fullName(table)} LIMIT 100`;

/**
 * The tables and the stars. A star is a tree of nodes, each with its table, its role and its children; a child also has
 * the keys that join it, its parent's columns that they match, and whether the join is outer.
 */
export async function readCatalog() {
  const [listed, declared, relations, references] = await sideSession.query(CATALOG);
  const tables = new Map(listed.map((row) => [
    keyOf(row.table_schema, row.table_name),
    { schema: row.table_schema, name: row.table_name, type: row.table_type, rows: row.row_count, links: new Map() },
  ]));
  // A table that was made between two of those statements is known only by name.
  const tableAt = (schema, name) => tables.get(keyOf(schema, name)) ?? { schema, name, links: new Map() };
  const stars = declared.map((row) => declaredStar(row, relations, tableAt));
  references.forEach((row) => addLink(row, tableAt));
  const facts = new Set(stars.map(({ root }) => root.table));
  const implied = [...tables.values()]
    .filter((table) => table.links.size > 0 && !table.isParent && !facts.has(table))
    .map((table) => ({ name: table.name, view: null, root: followLinks(table) }));
  return { tables: [...tables.values()], stars: [...stars, ...implied] };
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
  return { name: star.star_name, view, root };
}

function addLink(row, tableAt) {
  const child = tableAt(row.table_schema, row.table_name);
  const table = tableAt(row.parent_schema, row.parent_name);
  if (table !== child) {
    const link = child.links.get(row.constraint_name) ?? { table, keys: [], parentColumns: [] };
    link.keys.push(row.parent_column);
    link.parentColumns.push(row.column_name);
    child.links.set(row.constraint_name, link);
    table.isParent = true;
  }
}

/** The nearest tables first. */
function followLinks(fact) {
  const nodes = [{ table: fact, role: fact.name, path: [fact], children: [] }];
  for (const node of nodes) {
    for (const link of node.table.links.values()) {
      if (nodes.length < MAX_NODES && !node.path.includes(link.table)) {
        const child = { ...link, role: link.table.name, path: [...node.path, link.table], children: [] };
        node.children.push(child);
        nodes.push(child);
      }
    }
  }
  return nodes[0];
}

/** Gives each of these tables its columns, with their names and types. */
export async function readColumns(tables) {
  const missing = [...new Set(tables)].filter((table) => !table.columns);
  if (missing.length > 0) {
    const [rows] = await sideSession.query(`
      SELECT table_schema, table_name, column_name, data_type FROM information_schema.columns
       WHERE table_name IN (${missing.map(({ name }) => literal(name))}) ORDER BY ordinal_position`);
    for (const table of missing) {
      table.columns = rows
        .filter((row) => row.table_schema === table.schema && row.table_name === table.name)
        .map((row) => ({ name: row.column_name, type: shortType(row.data_type) }));
    }
  }
}

const shortType = (type) => type
  .replace('character varying', 'varchar').replace('character', 'char').replace(' precision', '')
  .replace(' without time zone', '').replace(' with time zone', 'tz');
