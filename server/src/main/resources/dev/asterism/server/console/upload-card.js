// Shows one file: how it was read, what is left to settle, and how far it has come.

import { tableNamed } from './catalog.js';
import { badge, bar, el, redraw, spacer } from './dom.js';
import { counted, size } from './format.js';
import { optionFields } from './load-options.js';
import { rowTable } from './rows.js';

export function drawProgress(card, { stage, share }) {
  card.querySelector('.progress')?.replaceChildren(stage, bar(share));
}

/** onOptions runs when the file must be read again, and onRemove when the user drops it. */
export function drawUpload(card, upload, onOptions, onRemove) {
  const { file, stage, preview, loaded, error } = upload;
  const change = (changes) => onOptions(Object.assign(upload, changes));
  const { urgent, others } = optionFields(upload.options, error, (options) => change({ options }));
  const fate = el('span', {});
  const showFate = () => fate.replaceChildren(tableNamed(upload.table) ? badge('adds to its rows', 'warn') : badge('a new table'));
  const rename = ({ target }) => {
    upload.table = target.value;
    showFate();
  };
  showFate();
  card.classList.toggle('failed', error !== null);
  redraw(card,
    el('div', { class: 'toolbar head' },
      el('strong', {}, file.name),
      el('span', { class: 'muted' }, size(file.size)),
      loaded
        ? badge(`${counted(loaded.rows, 'row')} loaded into ${upload.table}`, 'good')
        : [el('label', {}, 'into', el('input', { class: 'small', 'data-key': 'table', value: upload.table, oninput: rename })), fate],
      loaded?.rejected > 0 && badge(`${counted(loaded.rejected, 'bad row')} saved to your downloads`, 'warn'),
      spacer(),
      stage && el('span', { class: 'progress', role: 'status' }),
      !stage && error && !preview && el('button', { class: 'small', 'data-key': 'again', onclick: () => change({}) }, 'Read again'),
      !stage && el('button', { class: 'small', 'data-key': 'remove', onclick: () => onRemove(upload) }, loaded ? 'Hide' : 'Remove')),
    error && el('p', { class: 'problem', role: 'alert' }, error),
    (loaded ?? preview)?.notices.map((notice) => el('p', { class: 'muted' }, notice)),
    !loaded && [
      urgent.length > 0 && el('div', { class: 'options' }, urgent),
      preview && el('div', { class: 'scroll', tabindex: 0 }, rowTable(preview)),
      el('details', { open: card.querySelector('details')?.open },
        el('summary', { 'data-key': 'more' }, 'More options'),
        el('div', { class: 'options' },
          others,
          el('label', { class: 'tick' },
            el('input', { type: 'checkbox', name: 'REJECTS', 'data-key': 'REJECTS', checked: upload.setsAside, onchange: ({ target }) => change({ setsAside: target.checked }) }),
            'Set bad rows aside'))),
    ]);
  drawProgress(card, upload);
}
