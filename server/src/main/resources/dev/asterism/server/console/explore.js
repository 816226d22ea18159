// The explore view: answers the question in the address with a chart and a pivot table.

import { catalog, isSystem, readColumns } from './catalog.js';
import { CHART_TYPES, chart } from './charts.js';
import { badge, byId, el, empty, redraw, select, spacer, switcher } from './dom.js';
import { downloadButtons } from './download.js';
import { duration } from './format.js';
import { pivotOf, pivotPoints, pivotTable } from './pivot.js';
import { edit } from './query.js';
import { pickDimension, shelves, sourcePicker } from './question-form.js';
import { pivotSql } from './question-sql.js';
import { checked, drilled, finer, linkTo, linked, measureName, questionAbout } from './question.js';
import { LoginError, exploreSession } from './server.js';

const MAX_ROWS = 5000;
const ANSWERED_BY = /^Answered from (rollup .*)/s;

/** Counts the questions, so that a late answer to an earlier one is dropped. */
let asked = 0;
let pending = null;

const go = (question) => { location.hash = linkTo(question); };

const cancel = () => exploreSession.ask({ action: 'cancel' });

export async function showExplore() {
  const turn = ++asked;
  const sources = catalog.tables
    .filter((table) => table.readable && !isSystem(table))
    .sort((one, other) => (other.type === 'STAR') - (one.type === 'STAR'));
  let question = null;
  try {
    const wanted = linked() ?? (sources.length > 0 && questionAbout(sources[0]));
    if (!wanted) {
      redraw(byId('question'), empty('There is nothing to explore yet. Load some files first.'));
      redraw(byId('answer'));
      return;
    }
    const table = sources.find(({ schema, name }) => schema === wanted.source?.[0] && name === wanted.source[1]);
    if (!table) {
      throw new Error('The link names a star that is gone, or that you may not read.');
    }
    await readColumns([table]);
    if (turn !== asked) {
      return;
    }
    question = checked(wanted, table);
    document.querySelector('nav [href^="#explore"]').setAttribute('href', linkTo(question));
    redraw(byId('question'), sourcePicker(sources, table, go), shelves(question, table, go));
    await answer(question, table, turn);
  } catch (failure) {
    if (failure instanceof LoginError) {
      throw failure;
    } else if (turn === asked) {
      redraw(byId('answer'), el('div', { class: 'card result failed', role: 'alert' }, el('p', {}, failure.message)));
      if (!question) {
        redraw(byId('question'), sourcePicker(sources, null, go));
      }
    }
  } finally {
    byId('answer').ariaBusy = String(pending !== null);
  }
}

async function answer(question, table, turn) {
  while (pending) {
    await Promise.allSettled([pending, cancel()]);
  }
  if (turn !== asked) {
    return;
  }
  const sql = pivotSql(question);
  byId('answer').ariaBusy = 'true';
  const waiting = el('div', { class: 'toolbar waiting' }, 'Working…', el('button', { class: 'small danger', onclick: cancel }, 'Cancel'));
  byId('answer').append(waiting);
  pending = exploreSession.query(sql, MAX_ROWS)
    .then(async (result) => ({ result, notes: JSON.parse((await exploreSession.read({ action: 'plan', sql })).plan).notes }))
    .finally(() => {
      pending = null;
      waiting.remove();
    });
  const { result, notes } = await pending;
  if (turn === asked) {
    show(question, table, sql, result, notes.map((note) => ANSWERED_BY.exec(note)?.[1]).filter(Boolean));
  }
}

function show(question, table, sql, result, rollups) {
  const drill = async (members) => {
    const next = finer(question.rows[members.length - 1]) ?? await pickDimension('Break down by', table, question);
    return next && go(drilled(question, members, next));
  };
  const pivot = pivotOf(question, result);
  const points = pivotPoints(question, pivot, drill);
  const copyLink = async ({ currentTarget: button }) => {
    await navigator.clipboard.writeText(new URL(linkTo(question), location.href));
    button.textContent = 'Copied';
  };
  redraw(byId('answer'),
    el('div', { class: 'card' },
      el('div', { class: 'toolbar head' },
        el('strong', { id: 'answer-time' }, duration(result.ms)),
        rollups.length > 0 ? badge(`from ${rollups.join(', ')}`, 'good') : badge('from the tables, with no rollup'),
        pivot.cut && badge('Not every member is shown; the totals count them all', 'warn'),
        spacer(),
        points && question.measures.length > 1 && select({ class: 'small', 'aria-label': 'Measure to chart', 'data-key': 'charted' },
          question.measures.map((measure, index) => [index, measureName(measure)]), question.charted, (charted) => go({ ...question, charted })),
        points && switcher('Chart', CHART_TYPES, question.chart, (type) => go({ ...question, chart: type })),
        navigator.clipboard && el('button', { class: 'small', onclick: copyLink }, 'Copy link'),
        downloadButtons(exploreSession, () => sql, table.name, (save) => save())),
      points ? chart({ type: question.chart, ...points }) : empty('Add a column to Rows to get a chart.'),
      el('div', { class: 'scroll', tabindex: 0, 'data-key': 'pivot' }, pivotTable(question, pivot, drill))),
    el('div', { class: 'card' },
      el('div', { class: 'toolbar head' },
        el('strong', {}, 'SQL'), spacer(), el('button', { class: 'small', onclick: () => edit(sql) }, 'Open in the editor')),
      el('pre', { id: 'written' }, sql)));
}
