// Draws a bar or line chart with Chart.js, which is fetched when the first chart is.

import { el } from './dom.js';
import { amount, compact } from './format.js';

export const CHART_TYPES = [['bar', 'Bars'], ['line', 'Lines']];
export const MAX_SERIES = 10;

const LONGEST_LABEL = 24;

/** The charts that were drawn, each with the function that draws it again. */
const drawn = new Map();

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => [...drawn.values()].forEach((draw) => draw()));

export const labelOf = (text) => (text === '' ? 'empty' : text ?? 'NULL');

/** A chart of some series, each with a label and, as text, a value for each of the labels. onPick gets a label's index. */
export function chart(spec) {
  const canvas = el('canvas', { role: 'img', 'aria-label': `A ${spec.type} chart of ${spec.title}` });
  import('./lib/chart.js').then(() => draw(canvas, spec));
  return el('div', { class: 'chart' }, canvas);
}

function draw(canvas, spec) {
  const { Chart } = globalThis;
  for (const old of drawn.keys()) {
    if (old.canvas === canvas || !old.canvas.isConnected) {
      drawn.delete(old);
      old.destroy();
    }
  }
  if (canvas.isConnected) {
    const style = getComputedStyle(document.body);
    Chart.defaults.font.family = style.fontFamily;
    drawn.set(new Chart(canvas, configuration(spec, (name) => style.getPropertyValue(`--${name}`))), () => draw(canvas, spec));
  }
}

function configuration({ type, title, labels, series, onPick }, colour) {
  const datasets = series.slice(0, MAX_SERIES).map(({ label, values }, index) => ({
    label,
    data: values.map((value) => (value == null || !Number.isFinite(Number(value)) ? null : Number(value))),
    backgroundColor: colour(`series-${index}`),
    borderColor: colour(`series-${index}`),
    borderWidth: type === 'line' ? 2 : 0,
    borderRadius: 3,
    maxBarThickness: 64,
    pointRadius: labels.length > 60 ? 0 : 3,
  }));
  const shortLabel = (index) => (labels[index].length > LONGEST_LABEL ? `${labels[index].slice(0, LONGEST_LABEL)}…` : labels[index]);
  const caption = series.length > MAX_SERIES ? `${title} (the first ${MAX_SERIES} of ${series.length} series)` : title;
  return {
    type,
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'index', intersect: false },
      onClick: (_, [hit]) => hit && onPick?.(hit.index),
      plugins: {
        title: { display: true, text: caption, align: 'start', color: colour('text'), padding: { bottom: 12 } },
        legend: { display: datasets.length > 1, position: 'bottom', labels: { color: colour('muted'), boxWidth: 10, boxHeight: 10 } },
        tooltip: { callbacks: { label: ({ dataset, datasetIndex, dataIndex }) => `${dataset.label}: ${amount(series[datasetIndex].values[dataIndex] ?? 'NULL')}` } },
      },
      scales: {
        x: { grid: { display: false }, border: { color: colour('line') }, ticks: { color: colour('muted'), autoSkipPadding: 12, maxRotation: type === 'line' ? 0 : 50, callback: shortLabel } },
        y: {
          beginAtZero: true,
          grid: { color: colour('line') },
          border: { display: false },
          ticks: { color: colour('muted'), maxTicksLimit: 6, callback: (value) => (Math.abs(value) < 10_000 ? amount(String(value)) : compact(value)) },
        },
      },
    },
  };
}
