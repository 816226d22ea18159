// A modal dialog. The browser keeps the focus inside it, closes it on Escape, and gives the focus back.

import { el, spacer } from './dom.js';

/** Opens a dialog, whose content gets a function that closes it with an answer. Gives that answer, or undefined. */
export function ask(title, content) {
  return new Promise((resolve) => {
    const dialog = el('dialog', { 'aria-label': title, closedby: 'any', onclose: () => finish() });
    const finish = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    dialog.append(
      el('div', { class: 'toolbar' },
        el('h2', {}, title), spacer(), el('button', { class: 'small', onclick: () => finish() }, 'Close')),
      content(finish));
    document.body.append(dialog);
    dialog.showModal();
  });
}
