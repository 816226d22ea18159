// Arranges the answer to a question as a pivot table, and as the points of a chart.

import { labelOf } from './charts.js';
import { el } from './dom.js';
import { amount } from './format.js';
import { dimensionName, finer, measureName, memberName } from './question.js';
import { valueOf } from './rows.js';

const MAX_ACROSS = 40;
/** Stands for all the members of the columns' dimension together. */
const TOTAL = Symbol('total');

/** The lines of the table, the grand total first, each with its members and its cells; and the members across the top. */
export function pivotOf({ rows: down, columns, measures }, result) {
  const width = down.length + columns.length;
  const lines = new Map();
  for (const row of result.rows) {
    const totals = width > 0 ? Number(row.at(-1)) : 0;
    const isTotal = (index) => (totals >> (width - 1 - index)) & 1;
    const members = row.slice(0, down.length).filter((_, index) => !isTotal(index));
    const key = JSON.stringify(members);
    const line = lines.get(key) ?? lines.set(key, { members, cells: new Map() }).get(key);
    line.cells.set(columns.length === 0 || isTotal(down.length) ? TOTAL : row[down.length], row.slice(width, width + measures.length));
  }
  const [total, ...parts] = lines.values();
  const across = [...total.cells.keys()].filter((member) => member !== TOTAL);
  return {
    total,
    // The last line of an answer that was cut short may lack cells.
    parts: result.more ? parts.slice(0, -1) : parts,
    across: across.slice(0, MAX_ACROSS),
    cut: result.more || across.length > MAX_ACROSS,
    numeric: measures.map((_, index) => result.columns[width + index].numeric),
  };
}

/** A click on a row's member goes to onDrill, with the members that lead to it. */
export function pivotTable({ rows: down, columns: [top], measures }, { total, parts, across, numeric }, onDrill) {
  const shown = [...across, TOTAL];
  const cells = (line) => shown.map((member) => measures.map((_, index) => {
    const value = line.cells.get(member)?.[index];
    return el('td', { class: member === TOTAL && top ? 'right total' : 'right', title: value },
      value !== undefined && valueOf(value && numeric[index] ? amount(value) : value));
  }));
  const heading = ({ members }) => {
    const dimension = down[members.length - 1];
    const title = finer(dimension) ? `Show each ${finer(dimension).grain}` : 'Break down by another column';
    const button = el('button', { class: 'plain drill', title, 'data-key': JSON.stringify(members), 'data-heir': 'pivot', onclick: () => onDrill(members) },
      valueOf(memberName(dimension, members.at(-1))));
    button.style.marginLeft = `${18 * (members.length - 1)}px`;
    return button;
  };
  const corner = el('th', {}, down.map(dimensionName).join(' › '));
  const measureHeads = () => measures.map((measure) => el('th', { class: 'right' }, measureName(measure)));
  const memberHeads = () => shown.map((member) => el('th', { class: 'right', colspan: measures.length }, member === TOTAL ? 'Total' : valueOf(memberName(top, member))));
  const heads = [top && memberHeads(), (!top || measures.length > 1) && shown.map(measureHeads)].filter(Boolean);
  corner.rowSpan = heads.length;
  return el('table', { class: 'pivot' },
    el('thead', {}, heads.map((row, index) => el('tr', {}, index === 0 && corner, row))),
    el('tbody', {}, parts.map((line) =>
      el('tr', { class: line.members.length < down.length ? 'subtotal' : null }, el('th', { scope: 'row' }, heading(line)), cells(line)))),
    el('tfoot', {}, el('tr', {}, el('th', { scope: 'row' }, 'Total'), cells(total))));
}

/** One measure by the first dimension, with a series for each member across the top. Null without a dimension. */
export function pivotPoints({ rows: [first], columns: [top], measures, charted }, { total, parts, across }, onDrill) {
  const measure = measureName(measures[charted]);
  const valueAt = (line, member) => line.cells.get(member)?.[charted];
  const name = (dimension, member) => labelOf(memberName(dimension, member));
  if (!first) {
    return top && {
      title: `${measure} by ${dimensionName(top)}`,
      labels: across.map((member) => name(top, member)),
      series: [{ label: measure, values: across.map((member) => valueAt(total, member)) }],
    };
  }
  const lines = parts.filter(({ members }) => members.length === 1);
  return {
    title: `${measure} by ${[first, top].filter(Boolean).map(dimensionName).join(' and ')}`,
    labels: lines.map(({ members }) => name(first, members[0])),
    series: (top ? across : [TOTAL]).map((member) => ({ label: top ? name(top, member) : measure, values: lines.map((line) => valueAt(line, member)) })),
    onPick: (index) => onDrill(lines[index].members),
  };
}
