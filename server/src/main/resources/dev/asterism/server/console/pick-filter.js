// A dialog that says which values of a column to keep.

import { ask } from './dialog.js';
import { el, empty, redraw, select, spacer } from './dom.js';
import { membersSql } from './question-sql.js';
import { TESTS, dimensionName, memberName } from './question.js';
import { valueOf } from './rows.js';
import { exploreSession } from './server.js';

const MAX_MEMBERS = 200;
const TYPING_MILLIS = 250;

const takesMembers = (test) => test === 'in' || test === 'out';

/** Gives the filter as the user leaves it, which has no values if it keeps everything; or undefined. */
export function pickFilter(source, filter) {
  return ask(`Filter by ${dimensionName(filter)}`, (finish) => {
    const ticked = new Set(takesMembers(filter.test) ? filter.values : []);
    const body = el('div', { class: 'stack' });
    let { test } = filter;
    const field = (label, index) => el('label', {}, label, el('input', { value: test === filter.test ? filter.values[index] : null }));
    const show = (chosen) => {
      test = chosen;
      const fields = test === 'range' ? [field('From', 0), field('To', 1)] : field('Text', 0);
      redraw(body, takesMembers(test) ? memberList(source, filter, ticked) : fields);
    };
    const apply = (event) => {
      event.preventDefault();
      const typed = [...body.querySelectorAll('input')].map(({ value }) => value);
      finish({ ...filter, test, values: takesMembers(test) ? [...ticked] : typed.some(Boolean) ? typed : [] });
    };
    show(test);
    return el('form', { onsubmit: apply },
      select({ 'aria-label': 'Test', autofocus: true }, [...TESTS], test, show),
      body,
      el('div', { class: 'toolbar' }, spacer(), el('button', { class: 'primary' }, 'Apply')));
  });
}

function memberList(source, dimension, ticked) {
  const list = el('div', { class: 'choices' }, empty('Reading the values…'));
  const box = (member) => el('label', {},
    el('input', { type: 'checkbox', checked: ticked.has(member), onchange: ({ target }) => ticked[target.checked ? 'add' : 'delete'](member) }),
    valueOf(memberName(dimension, member)));
  let timer;
  const search = el('input', {
    type: 'search',
    placeholder: 'Find a value',
    'aria-label': 'Find a value',
    oninput: () => {
      clearTimeout(timer);
      timer = setTimeout(fill, TYPING_MILLIS);
    },
  });
  async function fill() {
    const wanted = search.value;
    const { rows, more } = await exploreSession.query(membersSql(source, dimension, wanted, MAX_MEMBERS + 1), MAX_MEMBERS);
    if (wanted === search.value) {
      redraw(list, [...new Set([...ticked, ...rows.flat()])].map(box), more && empty('There are more; type to find one.'));
    }
  }
  fill();
  return [search, list];
}
