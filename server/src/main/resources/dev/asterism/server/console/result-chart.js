// Charts any result: one column along the axis, one for the values, and perhaps one that splits them into series.

import { CHART_TYPES, chart, labelOf } from './charts.js';
import { el, redraw, select, spacer, switcher } from './dom.js';

const NONE = -1;

export function resultChart({ columns, rows }) {
  const named = columns.map(({ name }, index) => [index, name]);
  const numbers = named.filter(([index]) => columns[index].numeric);
  const value = numbers.findLast(([index]) => index > 0 || columns.length === 1)?.[0] ?? NONE;
  const axisRepeats = new Set(rows.map(([first]) => first)).size < rows.length;
  const choice = {
    axis: 0,
    value,
    split: axisRepeats && value > 1 ? 1 : NONE,
    type: /^(DATE|TIME)/.test(columns[0].type) ? 'line' : 'bar',
  };
  const view = el('div', {});
  const set = (part) => (chosen) => {
    choice[part] = chosen;
    draw();
  };
  const picker = (label, part, choices) => el('label', {}, label, select({ 'data-key': part }, choices, choice[part], set(part)));
  const draw = () => redraw(view,
    el('div', { class: 'toolbar chart-choices' },
      picker('Axis', 'axis', named),
      picker('Value', 'value', [...numbers, [NONE, 'Number of rows']]),
      picker('Series', 'split', [[NONE, 'None'], ...named]),
      spacer(),
      switcher('Chart', CHART_TYPES, choice.type, set('type'))),
    chart({ type: choice.type, ...pointsOf(columns, rows, choice) }));
  draw();
  return view;
}

/** No values are added up: a row whose label is taken in its series gets a place of its own. */
function pointsOf(columns, rows, { axis, value, split }) {
  const measure = columns[value]?.name ?? 'Number of rows';
  const places = new Map();
  const series = new Map();
  for (const row of rows) {
    const member = split === NONE ? measure : row[split];
    const values = series.get(member) ?? series.set(member, new Map()).get(member);
    let place;
    let repeat = 0;
    do {
      place = JSON.stringify([row[axis], repeat++]);
    } while (value !== NONE && values.has(place));
    places.set(place, labelOf(row[axis]));
    values.set(place, value === NONE ? String(Number(values.get(place) ?? 0) + 1) : row[value]);
  }
  return {
    title: `${measure} by ${columns[axis].name}`,
    labels: [...places.values()],
    series: [...series].map(([member, values]) => ({ label: labelOf(member), values: [...places.keys()].map((place) => values.get(place)) })),
  };
}
