// Draws the text of EXPLAIN as a tree, with each step's share of the time.

import { badge, bar, count, duration, el, grid } from './dom.js';

const STEP = /^(?<indent> *)(?<name>\S*) ?(?<details>.*?)(?: ?\(rows=(?<rows>\d+), time=(?<ms>[\d.]+) ms(?:, (?<note>.*))?\)| \((?<share>keeps [^()]*)\))?$/s;

export const isPlan = ({ columns, rows }) =>
  columns?.length === 1 && /^(query )?plan$/i.test(columns[0].name) && rows.length > 0
  && rows.every(([line]) => line !== null) && /^\w+Exec\b/.test(rows[0][0]);

export function planTable(lines) {
  const steps = lines.map((line) => STEP.exec(line).groups);
  // A shared step is listed at each of its uses, and ran once.
  const millis = (step) => (step.details.endsWith('(as above)') ? 0 : Number(step.ms ?? 0));
  const total = steps.reduce((sum, step) => sum + millis(step), 0);
  const measures = [
    { title: 'Rows', class: 'right', cell: ({ rows }) => rows && count(rows) },
    { title: 'Own time', class: 'right', cell: ({ ms }) => ms && duration(Number(ms)) },
    { title: 'Share of the time', cell: (step) => step.ms && bar(millis(step) / total) },
  ];
  const table = grid([{ title: 'Step', class: 'wide', cell: describe }, ...(total > 0 ? measures : [])], steps);
  const hottest = steps.reduce((best, step, index) => (millis(step) > millis(steps[best]) ? index : best), 0);
  table.className = 'plan';
  table.tBodies[0].rows[hottest].className = 'hottest';
  return table;
}

function describe({ indent, name, details, note, share }) {
  return el('div', { class: 'step' },
    Array.from({ length: indent.length / 2 }, () => el('span', { class: 'rail' })),
    el('div', {}, el('strong', {}, name), ' ', el('code', {}, details), note && badge(note), share && badge(share, 'good')));
}
