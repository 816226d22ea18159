// Draws the document of EXPLAIN (FORMAT JSON) as a tree, with each step's share of the time.

import { badge, bar, count, duration, el, grid } from './dom.js';

/** Shows a result of EXPLAIN: JSON as a tree, and text as it is. Gives null for any other result. */
export function planView({ columns, rows }) {
  if (columns?.length !== 1 || columns[0].name !== 'plan' || rows.length === 0) {
    return null;
  }
  const text = rows.join('\n');
  if (/^\w+Exec\b/.test(text)) {
    return el('pre', { class: 'plan' }, text);
  }
  try {
    return planTable(JSON.parse(text));
  } catch {
    return null; // A query's own column may be called plan too.
  }
}

const flatten = (step, depth) => [{ ...step, depth }, ...step.inputs.flatMap((input) => flatten(input, depth + 1))];

function planTable({ plan, notes }) {
  const steps = flatten(plan, 0);
  // A shared step is listed at each of its uses, and ran once.
  const millis = ({ details, figures }) => (details.repeated ? 0 : figures.time_ms ?? 0);
  const total = steps.reduce((sum, step) => sum + millis(step), 0);
  const measures = [
    { title: 'Rows', class: 'right', cell: ({ figures }) => 'rows' in figures && count(figures.rows) },
    { title: 'Own time', class: 'right', cell: ({ figures }) => 'time_ms' in figures && duration(figures.time_ms) },
    { title: 'Share of the time', cell: (step) => 'time_ms' in step.figures && bar(millis(step) / total) },
  ];
  const table = grid([{ title: 'Step', class: 'wide', cell: describe }, ...(total > 0 ? measures : [])], steps);
  const hottest = steps.reduce((best, step, index) => (millis(step) > millis(steps[best]) ? index : best), 0);
  table.tBodies[0].rows[hottest].className = 'hottest';
  return el('div', { class: 'plan' }, table, notes.map((note) => el('p', { class: 'muted' }, note)));
}

function describe({ depth, node, summary, figures, warnings }) {
  const { rows, time_ms: time, run, blocks, fact_rows: facts, note, ...counters } = figures;
  return el('div', { class: 'step' },
    Array.from({ length: depth }, () => el('span', { class: 'rail' })),
    el('div', {}, el('strong', {}, node), ' ', el('code', {}, summary),
      run === false && badge('not run'),
      blocks && badge(`blocks read ${count(blocks.read)}, skipped ${count(blocks.skipped)}`),
      Object.entries(counters).map(([name, value]) => badge(`${name} ${count(value)}`)),
      note && badge(note),
      facts && badge(`keeps ${count(facts.kept)} of ${count(facts.total)} fact rows`, 'good'),
      warnings.map(({ message }) => badge(message, 'warn'))));
}
