// A question of the explore view, and the link that holds it.
//
// It has a source [schema, name], measures {fn, column}, dimensions {column, grain} for rows and for columns, filters
// {column, grain, test, values}, a type of chart, and the number of the measure that is charted.

export const FUNCTIONS = new Map([['sum', 'Sum'], ['avg', 'Average'], ['min', 'Least'], ['max', 'Greatest'], ['count', 'Count'], ['distinct', 'Distinct count']]);
export const GRAINS = ['year', 'quarter', 'month', 'day'];
export const TESTS = new Map([['in', 'is'], ['out', 'is not'], ['range', 'is between'], ['contains', 'contains']]);
export const ROW_COUNT = { fn: 'count', column: null };

const FINER = { year: 'month', quarter: 'month', month: 'day' };

export const isNumber = ({ type }) => /^(tinyint|smallint|integer|bigint|numeric|decimal|real|double)$/.test(type);

export const isDated = ({ type }) => /^(date|timestamp|timestamptz)$/.test(type);

export const functionsFor = (column) =>
  [...FUNCTIONS.keys()].filter((fn) => isNumber(column) || column.type === 'interval' || !['sum', 'avg'].includes(fn));

export const questionAbout = ({ schema, name }) =>
  ({ source: [schema, name], measures: [ROW_COUNT], rows: [], columns: [], filters: [], chart: 'bar', charted: 0 });

export const linkTo = (question) => `#explore?${encodeURIComponent(JSON.stringify(question))}`;

/** What the address holds, unchecked; null if it holds no question. */
export function linked() {
  const [, encoded] = location.hash.split('?');
  try {
    return encoded ? JSON.parse(decodeURIComponent(encoded)) : null;
  } catch {
    throw new Error('The link is damaged.');
  }
}

/** Anybody can write a link, so a question is rebuilt from known words, the source's own columns and text. */
export function checked(asked, table) {
  const need = (holds, problem = 'The link is damaged.') => {
    if (!holds) {
      throw new Error(problem);
    }
  };
  const list = (items, check) => {
    need(Array.isArray(items) && items.every(Boolean));
    return items.map(check);
  };
  const known = (name) => {
    need(table.columns.some((each) => each.readable && each.name === name), `${table.name} has no column ${name} that you may read.`);
    return name;
  };
  const dimension = ({ column, grain }) => {
    need(grain === undefined || GRAINS.includes(grain));
    return { column: known(column), grain };
  };
  const measures = list(asked.measures, ({ fn, column }) => {
    need(FUNCTIONS.has(fn));
    return column === null ? ROW_COUNT : { fn, column: known(column) };
  });
  const filters = list(asked.filters, (filter) => {
    need(TESTS.has(filter.test) && filter.values?.length > 0 && filter.values.every?.((value) => value === null || typeof value === 'string'));
    return { ...dimension(filter), test: filter.test, values: filter.values };
  });
  return {
    source: [table.schema, table.name],
    measures: measures.length > 0 ? measures : [ROW_COUNT],
    rows: list(asked.rows, dimension),
    columns: list(asked.columns, dimension).slice(0, 1),
    filters,
    chart: asked.chart === 'line' ? 'line' : 'bar',
    charted: Number.isInteger(asked.charted) && measures[asked.charted] ? asked.charted : 0,
  };
}

export const sameDimension = (one, other) => one.column === other.column && one.grain === other.grain;

/** The same column by the next finer period, if there is one. */
export const finer = ({ column, grain }) => FINER[grain] && { column, grain: FINER[grain] };

/** Narrows a question to the members of a row, and puts another dimension in the place of the last of them. */
export function drilled(question, members, next) {
  const pinned = members.map((member, level) => ({ ...question.rows[level], test: 'in', values: [member] }));
  const rows = question.rows.with(members.length - 1, next);
  return {
    ...question,
    rows: rows.filter((one, index) => rows.findIndex((other) => sameDimension(one, other)) === index),
    columns: question.columns.filter((one) => !sameDimension(one, next)),
    filters: [...question.filters.filter((old) => !pinned.some((added) => sameDimension(old, added))), ...pinned],
  };
}

export const measureName = ({ fn, column }) => (column === null ? 'Rows' : `${FUNCTIONS.get(fn)} of ${column}`);

export const dimensionName = ({ column, grain }) => (grain ? `${column} (${grain})` : column);

/** A period goes by its first day, and is shown as 2024, 2024 Q1 or 2024-03. */
export function memberName({ grain }, text) {
  const [, year, month] = /^(\d+)-(\d\d)-\d\d$/.exec(text) ?? [];
  return (year && { year, quarter: `${year} Q${Math.ceil(month / 3)}`, month: `${year}-${month}` }[grain]) ?? text;
}
