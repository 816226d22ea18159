// The controls that put a question together: its source, and shelves of measures, dimensions and filters.

import { labelOf } from './charts.js';
import { el, select } from './dom.js';
import { pickColumn } from './pick-column.js';
import { pickFilter } from './pick-filter.js';
import {
  FUNCTIONS, GRAINS, ROW_COUNT, TESTS, dimensionName, functionsFor, isDated, isNumber, memberName, questionAbout, sameDimension,
} from './question.js';

const comparable = ({ type }) => type !== 'json';

/** Gives a dimension that the question does not have yet, or undefined. A date starts with its coarsest free period. */
export async function pickDimension(title, table, question) {
  const free = (column) => (isDated(column) ? GRAINS : [undefined])
    .map((grain) => ({ column: column.name, grain }))
    .find((dimension) => !isTaken(question, dimension));
  const column = await pickColumn(title, table, (each) => comparable(each) && free(each));
  return column && free(column);
}

const isTaken = ({ rows, columns }, dimension) => [...rows, ...columns].some((other) => sameDimension(dimension, other));

function filterText(filter) {
  const { test, values } = filter;
  if (test === 'range') {
    return `${dimensionName(filter)} ${[values[0] && `from ${values[0]}`, values[1] && `to ${values[1]}`].filter(Boolean).join(' ')}`;
  }
  return `${dimensionName(filter)} ${TESTS.get(test)} ${values.map((value) => labelOf(memberName(filter, value))).join(', ')}`;
}

export function sourcePicker(sources, table, onChange) {
  const label = ({ schema, name, type }) => `${type === 'STAR' ? '★ ' : ''}${schema === 'public' ? '' : `${schema}.`}${name}`;
  return el('label', { class: 'shelf' },
    el('span', {}, 'Star'),
    select({ id: 'source', 'data-key': 'source' },
      [...(table ? [] : [[null, 'Pick one']]), ...sources.map((source) => [source, label(source)])],
      table,
      (source) => source && onChange(questionAbout(source))));
}

/** Each edit goes to onChange, as a whole new question. */
export function shelves(question, table, onChange) {
  const set = (part, items) => onChange({ ...question, [part]: items });
  const replace = (part, index, item) => set(part, question[part].with(index, item));
  const keyed = (part, index, label) => ({ 'data-key': `${part} ${index}`, 'aria-label': label });

  const shelf = (part, title, content, add) => el('div', { class: 'shelf', id: `shelf-${part}` },
    el('span', {}, title),
    el('div', { class: 'chips' },
      question[part].map((item, index) => el('span', { class: `chip ${part}` },
        content(item, index),
        el('button', { class: 'plain remove', 'aria-label': `Remove ${item.column ?? 'the count of rows'}`, 'data-heir': `add ${part}`, onclick: () => set(part, question[part].toSpliced(index, 1)) }, '×'))),
      el('button', { class: 'small add', 'data-key': `add ${part}`, 'aria-label': `Add to ${title}`, onclick: add }, '+ Add')));

  const measure = (item, index) => (item.column === null ? 'Count of rows' : [
    select(keyed('measures', index, `Function of ${item.column}`),
      functionsFor(table.columns.find(({ name }) => name === item.column)).map((fn) => [fn, FUNCTIONS.get(fn)]),
      item.fn,
      (fn) => replace('measures', index, { ...item, fn })),
    item.column,
  ]);
  const addMeasure = async () => {
    const counter = { name: 'Count of rows', type: '', readable: true };
    const column = await pickColumn('Add a measure', table, comparable, counter);
    if (column) {
      const added = column === counter ? ROW_COUNT : { fn: isNumber(column) ? 'sum' : 'distinct', column: column.name };
      // The first measure that the user picks takes the place of the count that a question starts with.
      const kept = question.measures.length === 1 && question.measures[0] === ROW_COUNT ? [] : question.measures;
      set('measures', [...kept, added]);
    }
  };

  const dimension = (part) => (item, index) => [
    item.column,
    item.grain && select(keyed(part, index, `Period of ${item.column}`),
      GRAINS.filter((grain) => grain === item.grain || !isTaken(question, { ...item, grain })).map((grain) => [grain, `by ${grain}`]),
      item.grain,
      (grain) => replace(part, index, { ...item, grain })),
  ];
  const addDimension = (part, kept) => async () => {
    const added = await pickDimension(`Add to the ${part}`, table, question);
    return added && set(part, [...kept, added]);
  };

  const editFilter = async (filter, index) => {
    const edited = await pickFilter(question.source, filter);
    return edited && set('filters', question.filters.toSpliced(index, 1, ...(edited.values.length > 0 ? [edited] : [])));
  };
  const filter = (item, index) =>
    el('button', { class: 'plain', 'data-key': `filters ${index}`, 'data-heir': 'add filters', title: 'Change this filter', onclick: () => editFilter(item, index) }, filterText(item));
  const addFilter = async () => {
    const column = await pickColumn('Add a filter', table, comparable);
    const fresh = column && { column: column.name, grain: isDated(column) ? 'day' : undefined, test: isDated(column) ? 'range' : 'in', values: [] };
    return fresh && editFilter(fresh, question.filters.length);
  };

  return [
    shelf('measures', 'Measures', measure, addMeasure),
    shelf('rows', 'Rows', dimension('rows'), addDimension('rows', question.rows)),
    shelf('columns', 'Columns', dimension('columns'), addDimension('columns', [])),
    shelf('filters', 'Filters', filter, addFilter),
  ];
}
