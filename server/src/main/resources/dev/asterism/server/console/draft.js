// Keeps the editor's text for as long as the browser's tab, and gives it only to the user who wrote it.

import { announce } from './dom.js';

const DRAFT = 'asterism.draft';
const AUTHOR = 'asterism.author';

export const forgetDraft = () => sessionStorage.removeItem(DRAFT);

export function keepDraft(text) {
  try {
    sessionStorage.setItem(DRAFT, text);
  } catch {
    forgetDraft();
    announce('The text is too long for the browser to keep, so a reload would lose it.');
  }
}

export function draftOf(user) {
  if (sessionStorage.getItem(AUTHOR) !== user) {
    forgetDraft();
    sessionStorage.setItem(AUTHOR, user);
  }
  return sessionStorage.getItem(DRAFT) ?? '';
}
