// A card for what one statement gave.

import { badge, el, redraw, spacer, switcher } from './dom.js';
import { downloadButtons, queryOf } from './download.js';
import { goTo } from './editor.js';
import { count, counted, duration } from './format.js';
import { planView } from './plan.js';
import { resultChart } from './result-chart.js';
import { rowTable } from './rows.js';
import { editorSession } from './server.js';

const LONGEST_STATEMENT = 200;

/** The script is the editor's chosen text. A download is handed to `occupy`, as work for the editor's session. */
export function resultCard(result, script, occupy) {
  const sql = script.sql.slice(result.start, result.end);
  const place = script.placeOf(result.error?.at ?? result.start);
  const source = [
    el('button', { class: 'small line', title: 'Go there in the editor', onclick: () => goTo(place) }, `Line ${place.line + 1}`),
    el('code', { class: 'statement' }, sql.slice(0, LONGEST_STATEMENT).replace(/\s+/g, ' ')),
  ];
  if (result.error) {
    const { state, constraint, message } = result.error;
    return el('div', { class: 'card result failed', role: 'alert' },
      el('div', { class: 'toolbar' }, el('strong', {}, 'Failed'), badge(state, 'bad'), constraint && badge(constraint, 'bad'), source),
      el('p', {}, message));
  }
  const card = el('div', { class: 'card result' });
  const isPlan = result.kind === 'EXPLAIN';
  const query = result.columns && !isPlan && queryOf(result, sql);
  const draw = (form) => redraw(card,
    el('div', { class: 'toolbar' },
      el('strong', {}, isPlan ? 'Plan' : summary(result)),
      el('span', { class: 'muted' }, duration(result.ms)),
      source,
      spacer(),
      !isPlan && result.rows?.length > 0 && switcher('Show as', [['table', 'Table'], ['chart', 'Chart']], form, draw),
      query && downloadButtons(editorSession, query, 'result', occupy),
      query === null && badge('A change is not run again to download it')),
    result.notices.map((notice) => el('p', { class: 'muted' }, notice)),
    result.columns && el('div', { class: 'scroll', tabindex: 0 },
      isPlan ? planView(result) : (form === 'chart' ? resultChart : rowTable)(result)));
  draw('table');
  return card;
}

function summary({ rows, more, count: changed }) {
  if (rows) {
    return more ? `First ${count(rows.length)} rows` : counted(rows.length, 'row');
  }
  return changed > 0 ? `${counted(changed, 'row')} changed` : 'Done';
}
