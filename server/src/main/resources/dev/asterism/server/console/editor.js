// The SQL editor, which is CodeMirror.

import './lib/codemirror.js';
import './lib/sql-mode.js';
import './lib/placeholder.js';
import './lib/matchbrackets.js';
import { complete, completeWhileTyping } from './completion.js';
import { byId } from './dom.js';
import { draftOf, keepDraft } from './draft.js';
import { KEYWORDS } from './sql.js';

const { CodeMirror } = globalThis;

let editor;

/** The shortcuts map keys, such as Ctrl-Enter, to what they do. */
export function startEditor(shortcuts) {
  editor = CodeMirror(byId('editor'), {
    mode: { ...CodeMirror.resolveMode('text/x-pgsql'), keywords: Object.fromEntries([...KEYWORDS].map((word) => [word, true])) },
    theme: 'console',
    lineNumbers: true,
    matchBrackets: true,
    placeholder: 'Write SQL, or pick a table',
    screenReaderLabel: 'SQL',
    // Tab is left to the browser, so that the keyboard can leave the editor.
    extraKeys: { ...shortcuts, Tab: false, 'Shift-Tab': false, 'Ctrl-Space': complete },
  });
  editor.on('changes', () => keepDraft(editor.getValue()));
  editor.on('inputRead', completeWhileTyping);
  new ResizeObserver(() => editor.refresh()).observe(byId('editor'));
}

export const focusEditor = () => editor.focus();

export function openDraftOf(user) {
  editor.setValue(draftOf(user));
  editor.clearHistory();
}

/** Types text in place of the selection. */
export function insert(text) {
  editor.focus();
  editor.replaceSelection(text);
}

/** The last token that is not a comment or a space, and where it ends. */
function lastToken() {
  for (let line = editor.lastLine(); line >= 0; line--) {
    const token = editor.getLineTokens(line, true).findLast(({ type, string }) => type !== 'comment' && string.trim());
    if (token) {
      return { text: token.string, end: { line, ch: token.end } };
    }
  }
  return null;
}

/** Adds a statement after what is there, and selects it. */
export function appendStatement(sql) {
  const last = lastToken();
  if (last && !last.text.endsWith(';')) {
    editor.replaceRange(';', last.end);
  }
  const before = editor.getValue().trimEnd();
  const gap = before && '\n\n';
  editor.replaceRange(`${gap}${sql};`, editor.posFromIndex(before.length), editor.posFromIndex(Infinity));
  editor.refresh();
  editor.setSelection(editor.posFromIndex(before.length + gap.length), editor.posFromIndex(Infinity));
  editor.focus();
}

/** The selection, or else everything; the cursor's offset in that; and a function that gives an offset's line and column. */
export function chosenText() {
  const selected = editor.somethingSelected();
  const start = selected ? editor.indexFromPos(editor.getCursor('from')) : 0;
  const asRun = editor.getDoc().copy(false);
  return {
    sql: selected ? editor.getRange(editor.getCursor('from'), editor.getCursor('to')) : editor.getValue(),
    cursor: selected ? 0 : editor.indexFromPos(editor.getCursor()),
    placeOf: (offset) => asRun.posFromIndex(start + offset),
  };
}

/** Marks a place's line until the next edit or run, and scrolls to it. */
export function markFault(place) {
  const line = editor.addLineClass(Math.min(place.line, editor.lastLine()), 'background', 'faulty');
  const unmark = () => {
    editor.removeLineClass(line, 'background', 'faulty');
    editor.off('changes', unmark);
  };
  editor.on('changes', unmark);
  editor.scrollIntoView(editor.clipPos(place), 60);
  return unmark;
}

export function goTo(place) {
  editor.focus();
  editor.setCursor(place);
  editor.scrollIntoView(null, 60);
}
