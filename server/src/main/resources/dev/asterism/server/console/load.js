// The load view: takes files, works on one at a time, and then offers a star.

import { refreshCatalog, tableNamed } from './catalog.js';
import { byId, el } from './dom.js';
import { counted } from './format.js';
import { suggestStar } from './suggestion.js';
import { drawProgress, drawUpload } from './upload-card.js';
import { Upload } from './upload.js';

/** Each upload's card. */
const cards = new Map();
let queue = Promise.resolve();
let busy = null;
/** Counts the cancels, each of which drops the work that waits. */
let round = 0;

const ready = () => [...cards.keys()].filter((upload) => upload.isReady);

function draw(upload) {
  drawUpload(cards.get(upload), upload, (changed) => enqueue(changed, 'read'), remove);
  drawBar();
}

function drawBar() {
  const working = [...cards.keys()].some(({ stage }) => stage);
  byId('load-bar').hidden = [...cards.keys()].every(({ loaded }) => loaded);
  byId('load-all').textContent = `Load ${counted(ready().length, 'file')}`;
  byId('load-all').ariaDisabled = String(working || ready().length === 0);
  byId('cancel-load').hidden = !working;
}

/** Has an upload "read" or "load" once those before it are done. */
function enqueue(upload, step) {
  const asked = round;
  upload.stage ??= 'Waiting';
  draw(upload);
  // A step keeps its own failure. Only a lost login gets out, which ends the page.
  queue = queue.then(async () => {
    if (!cards.has(upload)) {
      return;
    }
    if (asked !== round) {
      draw(Object.assign(upload, { stage: null, error: 'Cancelled.' }));
      return;
    }
    busy = upload;
    await upload[step]().finally(() => { busy = null; });
  });
  return queue;
}

function add(files) {
  for (const file of files) {
    const upload = new Upload(file, draw, (moved) => drawProgress(cards.get(moved), moved));
    cards.set(upload, byId('uploads').appendChild(el('div', { class: 'card upload' })));
    enqueue(upload, 'read');
  }
}

function remove(upload) {
  cards.get(upload).remove();
  cards.delete(upload);
  upload.discard();
  drawBar();
  byId('choose-files').focus();
}

async function loadAll() {
  if (byId('load-all').ariaDisabled === 'true') {
    return;
  }
  await Promise.all(ready().map((upload) => enqueue(upload, 'load')));
  await refreshCatalog();
  const tables = new Set([...cards.keys()].filter(({ loaded }) => loaded).map(({ table }) => tableNamed(table)).filter(Boolean));
  if (tables.size > 0) {
    await suggestStar([...tables]);
  }
}

export function startLoadView() {
  const view = byId('load-view');
  byId('choose-files').addEventListener('click', () => byId('files').click());
  byId('files').addEventListener('change', ({ target }) => {
    add([...target.files]);
    target.value = '';
  });
  view.addEventListener('dragover', (event) => {
    event.preventDefault();
    view.classList.add('dragging');
  });
  view.addEventListener('dragleave', () => view.classList.remove('dragging'));
  view.addEventListener('drop', (event) => {
    event.preventDefault();
    view.classList.remove('dragging');
    add([...event.dataTransfer.files]);
  });
  byId('load-all').addEventListener('click', loadAll);
  byId('cancel-load').addEventListener('click', () => {
    round++;
    busy?.stop();
  });
}
