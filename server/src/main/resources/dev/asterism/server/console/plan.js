// Draws the document of EXPLAIN (FORMAT JSON) as a tree, with each step's share of the time.

import { badge, bar, el, grid } from './dom.js';
import { count, duration } from './format.js';

/** Shows the rows of an EXPLAIN: JSON as a tree, and text as it is. */
export function planView({ rows }) {
  const text = rows.join('\n');
  return text.startsWith('{') ? planTable(JSON.parse(text)) : el('pre', { class: 'plan' }, text);
}

/** An arm of a star gives no rows of its own, so it shows the facts that it keeps. */
const rowsOf = (figures) => figures.rows ?? figures.fact_rows?.kept;

const flatten = (step, depth) => [{ ...step, depth }, ...step.inputs.flatMap((input) => flatten(input, depth + 1))];

function planTable({ plan, notes }) {
  const steps = flatten(plan, 0);
  // A shared step is listed at each of its uses, and ran once.
  const millis = ({ details, figures }) => (details.repeated ? 0 : figures.time_ms ?? 0);
  const total = steps.reduce((sum, step) => sum + millis(step), 0);
  const measures = [
    { title: 'Rows', class: 'right', cell: ({ figures }) => rowsOf(figures) != null && count(rowsOf(figures)) },
    { title: 'Own time', class: 'right', cell: ({ figures }) => 'time_ms' in figures && duration(figures.time_ms) },
    { title: 'Share of the time', cell: (step) => 'time_ms' in step.figures && bar(millis(step) / total) },
  ];
  const table = grid([{ title: 'Step', class: 'wide', cell: describe }, ...(total > 0 ? measures : [])], steps);
  const hottest = steps.reduce((best, step, index) => (millis(step) > millis(steps[best]) ? index : best), 0);
  steps.forEach(({ warnings }, index) => {
    const { classList } = table.tBodies[0].rows[index];
    classList.toggle('hottest', total > 0 && index === hottest);
    classList.toggle('warned', warnings.length > 0);
  });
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
