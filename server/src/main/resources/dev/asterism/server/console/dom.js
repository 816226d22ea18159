// Builds the page from nodes. Names and values only ever become text nodes, so none can turn into markup.

const SVG = 'http://www.w3.org/2000/svg';

export const byId = (id) => document.getElementById(id);

/** An HTML element. An attribute whose name starts with "on" is a listener; a child that is null or false is left out. */
export const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (value != null && value !== false) {
      element.setAttribute(name, value);
    }
  }
  present(children).forEach((child) => element.append(child));
  return element;
}

/** Replaces a container's content. The focus goes to the new control with the same data-key, or else to its data-heir. */
export function redraw(container, ...children) {
  const { key, heir } = container.contains(document.activeElement) ? document.activeElement.dataset : {};
  container.replaceChildren(...present(children));
  const find = (wanted) => wanted && [...container.querySelectorAll('[data-key]')].find(({ dataset }) => dataset.key === wanted);
  (find(key) || find(heir))?.focus({ preventScroll: true });
}

/** A list to choose from. Each choice is a value and its label. */
export function select(attributes, choices, chosen, onChoice) {
  return el('select', { ...attributes, onchange: ({ target }) => onChoice(choices[target.selectedIndex][0]) },
    choices.map(([value, label]) => el('option', { selected: value === chosen }, label)));
}

/** Buttons of which one is pressed. Each choice is a value and its label. */
export function switcher(label, choices, chosen, onChoice) {
  return el('span', { class: 'switcher', role: 'group', 'aria-label': label },
    choices.map(([value, text]) => el('button', {
      class: 'small', 'data-key': `${label} ${value}`, 'aria-pressed': String(value === chosen), onclick: () => onChoice(value),
    }, text)));
}

/** A table. Each column has a title, a function that gives a row's cell, and perhaps a class. */
export function grid(columns, rows) {
  return el('table', {},
    el('thead', {}, el('tr', {}, columns.map((column) => el('th', { class: column.class }, column.title)))),
    el('tbody', {}, rows.map((row) =>
      el('tr', {}, columns.map((column) => el('td', { class: column.class }, column.cell(row)))))));
}

export const badge = (text, tone = '') => el('span', { class: `badge ${tone}` }, text);

export const empty = (...text) => el('p', { class: 'empty' }, text);

export const spacer = () => el('span', { class: 'spacer' });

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
