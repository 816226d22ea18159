// Finds the stars that foreign keys imply, where none is declared.

/** Bounds a star, in which paths can multiply. */
const MAX_NODES = 40;

/** The stars of the foreign keys' rows, the largest first. The facts of declared stars get none. */
export function impliedStars(references, tableAt, declaredFacts) {
  const links = linksOf(references, tableAt);
  const linksFrom = (table) => links.get(table) ?? [];
  // A small table, such as one of returns, may refer to a fact. That does not make the fact its dimension.
  const outranks = (parent, child) => declaredFacts.has(parent)
    || (Number(parent.rows) > Number(child.rows) && linksFrom(parent).length >= Math.min(2, linksFrom(child).length));
  const dimensions = new Set([...links].flatMap(([child, own]) =>
    own.map(({ table }) => table).filter((parent) => !outranks(parent, child))));
  const isFact = (table) => declaredFacts.has(table) || (links.has(table) && !dimensions.has(table));
  const armsOf = (table) => linksFrom(table).filter((link) => !isFact(link.table));
  return [...links.keys()]
    .filter((table) => isFact(table) && !declaredFacts.has(table) && armsOf(table).length > 0)
    .sort((one, other) => other.rows - one.rows)
    .map((fact) => ({ name: fact.name, view: null, root: follow(fact, linksFrom) }));
}

/** Each table's foreign keys to other tables. */
function linksOf(references, tableAt) {
  const links = new Map();
  for (const rows of Map.groupBy(references, (row) => JSON.stringify([row.table_schema, row.table_name, row.constraint_name])).values()) {
    const child = tableAt(rows[0].table_schema, rows[0].table_name);
    const table = tableAt(rows[0].parent_schema, rows[0].parent_name);
    if (table !== child) {
      const link = { table, keys: rows.map((row) => row.parent_column), parentColumns: rows.map((row) => row.column_name) };
      links.set(child, [...links.get(child) ?? [], link]);
    }
  }
  return links;
}

/** The nearest tables first. */
function follow(fact, linksFrom) {
  const nodes = [{ table: fact, role: fact.name, path: [fact], children: [] }];
  for (const node of nodes) {
    for (const link of linksFrom(node.table)) {
      if (nodes.length < MAX_NODES && !node.path.includes(link.table)) {
        const child = { ...link, role: link.table.name, path: [...node.path, link.table], children: [] };
        node.children.push(child);
        nodes.push(child);
      }
    }
  }
  return nodes[0];
}
