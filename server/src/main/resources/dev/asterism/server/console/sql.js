// Reads and writes SQL text, as far as the console needs to.

const KEYWORDS = new Set(`all alter analyze and any array as asc asymmetric attach begin between both by case cast
  check checkpoint collate column commit conflict constraint copy create cross current_catalog current_date
  current_schema current_time current_timestamp current_user default deferrable delete desc describe detach distinct
  do drop else end except exists explain false fetch filter for foreign from full group having if ilike in index
  initially inner insert intersect interval into is isnull join key kill lateral leading left like limit localtime
  localtimestamp merge natural not notnull null offset on only or order outer over overlaps partition placing primary
  qualify recursive references returning right rollback rollup schema select session_user set show similar some star
  symmetric table tablesample then to trailing true truncate union unique update using vacuum values view when where
  window with`.split(/\s+/));

const PIECE = new RegExp([
  /(?<comment>--.*|\/\*[^]*?(?:\*\/|$))/,
  /(?<string>[eE]'(?:\\[^]|''|[^'\\])*'?|'[^']*'?|\$(?<tag>\w*)\$[^]*?(?:\$\k<tag>\$|$))/,
  /(?<number>\d+(?:\.\d+)?)/,
  /"[^"]*"?|[\w\u0080-\uffff][\w$\u0080-\uffff]*|\s+|[^]/,
].map((pattern) => pattern.source).join('|'), 'g');

/** Cuts text into pieces, each with a kind of comment, string, number, keyword or null. */
export function pieces(sql) {
  return Array.from(sql.matchAll(PIECE), ({ 0: text, index, groups }) => {
    const kind = ['comment', 'string', 'number'].find((name) => groups[name] !== undefined);
    return { text, index, kind: kind ?? (KEYWORDS.has(text.toLowerCase()) ? 'keyword' : null) };
  });
}

/** The statement around a position, or else the one before it, as its start and its end. */
export function statementAt(sql, position) {
  const statements = [];
  let open = null;
  for (const { text, index, kind } of pieces(sql)) {
    if (text === ';') {
      open = null;
    } else if (kind !== 'comment' && text.trim()) {
      if (!open) {
        statements.push(open = { start: index });
      }
      open.end = index + text.length;
    }
  }
  return statements.findLast(({ start }) => start <= position) ?? statements[0] ?? { start: 0, end: 0 };
}

export const mayWrite = (sql) =>
  pieces(sql).some(({ text, kind }) => kind === 'keyword' && /^(insert|update|delete|merge)$/i.test(text));

export const identifier = (name) =>
  /^[a-z_][a-z0-9_]*$/i.test(name) && !KEYWORDS.has(name.toLowerCase()) ? name : `"${name.replaceAll('"', '""')}"`;

export const literal = (text) => `'${text.replaceAll("'", "''")}'`;
