// Builds the page from nodes. Names and values only ever become text nodes, so none can turn into markup.

const SVG = 'http://www.w3.org/2000/svg';

export const byId = (id) => document.getElementById(id);

/** An HTML element. An attribute whose name starts with "on" is a listener; a child that is null or false is left out. */
export const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (value != null) {
      element.setAttribute(name, value);
    }
  }
  children.flat().filter((child) => child != null && child !== false).forEach((child) => element.append(child));
  return element;
}

/** A table. Each column has a title, a function that gives a row's cell, and perhaps a class. */
export function grid(columns, rows) {
  return el('table', {},
    el('thead', {}, el('tr', {}, columns.map((column) => el('th', { class: column.class }, column.title)))),
    el('tbody', {}, rows.map((row) =>
      el('tr', {}, columns.map((column) => el('td', { class: column.class }, column.cell(row)))))));
}

export const badge = (text, tone = '') => el('span', { class: `badge ${tone}` }, text);

export const empty = (text) => el('p', { class: 'empty' }, text);

export function bar(share) {
  const filled = el('span', {});
  const percent = `${Math.round(100 * share)}%`;
  filled.style.width = percent;
  return el('span', { class: 'bar', title: percent }, filled);
}

/** Shows a failure above the views; null takes it away. */
export function announce(message) {
  byId('alert').textContent = message;
  byId('alert').hidden = message == null;
}

export const count = (number) => Number(number).toLocaleString('en');

export const counted = (number, noun) => `${count(number)} ${noun}${Number(number) === 1 ? '' : 's'}`;

export const compact = (number) => Number(number).toLocaleString('en', { notation: 'compact' });

export function duration(millis) {
  if (millis < 1000) {
    return `${millis.toFixed(millis < 10 ? 1 : 0)} ms`;
  }
  return millis < 120_000 ? `${(millis / 1000).toFixed(1)} s` : `${Math.round(millis / 60_000)} min`;
}
