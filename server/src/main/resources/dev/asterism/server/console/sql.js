// Writes names and values into SQL, so that they stay names and values.

export const KEYWORDS = new Set(`all alter analyze and any array as asc asymmetric attach begin between both by case cast
  check checkpoint collate column commit conflict constraint copy create cross current_catalog current_date
  current_schema current_time current_timestamp current_user default deferrable delete desc describe detach distinct
  do drop else end except exists explain false fetch filter for foreign from full group having if ilike in index
  initially inner insert intersect interval into is isnull join key kill lateral leading left like limit localtime
  localtimestamp merge natural not notnull null offset on only or order outer over overlaps partition placing primary
  qualify recursive references returning right rollback rollup schema select session_user set show similar some star
  symmetric table tablesample then to trailing true truncate union unique update using vacuum values view when where
  window with`.split(/\s+/));

export const identifier = (name) =>
  /^[a-z_][a-z0-9_]*$/i.test(name) && !KEYWORDS.has(name.toLowerCase()) ? name : `"${name.replaceAll('"', '""')}"`;

export const literal = (text) => `'${text.replaceAll("'", "''")}'`;

/** Always with its schema, since a session may look for names in another. */
export const fullName = ({ schema, name }) => `${identifier(schema)}.${identifier(name)}`;
