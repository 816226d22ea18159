// Writes the SQL that answers a question. The database computes every total, so averages and distinct counts are right.

import { dimensionName, measureName } from './question.js';
import { fullName, identifier, literal } from './sql.js';

const dimensionSql = ({ column, grain }) => (grain ? `CAST(date_trunc('${grain}', ${identifier(column)}) AS DATE)` : identifier(column));

function measureSql({ fn, column }) {
  const argument = column === null ? '*' : identifier(column);
  return fn === 'distinct' ? `count(DISTINCT ${argument})` : `${fn}(${argument})`;
}

function conditionSql(filter) {
  const subject = dimensionSql(filter);
  const { test, values } = filter;
  if (test === 'contains') {
    return `strpos(lower(CAST(${subject} AS VARCHAR)), lower(${literal(values[0] ?? '')})) > 0`;
  }
  if (test === 'range') {
    const [from, to] = values;
    return [from && `${subject} >= ${literal(from)}`, to && `${subject} <= ${literal(to)}`].filter(Boolean).join(' AND ') || 'true';
  }
  const listed = values.filter((value) => value !== null).map(literal).join(', ');
  const inList = listed && `${subject} ${test === 'in' ? 'IN' : 'NOT IN'} (${listed})`;
  // NULL is a member like any other: "is not Oslo" keeps the rows that have no town.
  const keepsNull = values.includes(null) === (test === 'in');
  if (!inList) {
    return `${subject} IS ${keepsNull ? 'NULL' : 'NOT NULL'}`;
  }
  return keepsNull ? `(${inList} OR ${subject} IS NULL)` : inList;
}

const fromWhere = ([schema, name], conditions) =>
  [`FROM ${fullName({ schema, name })}`, conditions.length > 0 && `WHERE ${conditions.join('\n  AND ')}`];

const lines = (...parts) => parts.flat().filter(Boolean).join('\n');

/**
 * A row has the members, the measures and, if there are dimensions, a bit for each one that it is a total over. Each total
 * comes before its parts, so an answer that is cut short still has the right totals.
 */
export function pivotSql({ source, measures, rows, columns, filters }) {
  const dimensions = [...rows, ...columns];
  const keys = dimensions.map(dimensionSql);
  const outputs = [
    ...dimensions.map((one, index) => (one.grain ? `${keys[index]} AS ${identifier(dimensionName(one))}` : keys[index])),
    ...measures.map((one) => `${measureSql(one)} AS ${identifier(measureName(one))}`),
    ...(keys.length > 0 ? [`GROUPING(${keys.join(', ')}) AS ${identifier('Total level')}`] : []),
  ];
  const rollups = [rows, columns].filter((axis) => axis.length > 0).map((axis) => `ROLLUP (${axis.map(dimensionSql).join(', ')})`);
  return lines(
    `SELECT ${outputs.join(',\n       ')}`,
    fromWhere(source, filters.map(conditionSql)),
    keys.length > 0 && [`GROUP BY ${rollups.join(', ')}`, `ORDER BY ${keys.map((key, index) => `GROUPING(${key}) DESC, ${index + 1}`).join(',\n         ')}`]);
}

/** The members of a dimension that hold some text. */
export function membersSql(source, dimension, search, limit) {
  return lines(
    `SELECT DISTINCT ${dimensionSql(dimension)}`,
    fromWhere(source, search ? [conditionSql({ ...dimension, test: 'contains', values: [search] })] : []),
    `ORDER BY 1 NULLS FIRST LIMIT ${limit}`);
}
