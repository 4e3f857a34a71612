// The draft, which lasts as long as the tab and is never put in an address.

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {string} abstract
 * @property {string} authors As typed.
 * @property {string[]} references Ids, as given.
 * @property {string[]} dismissed Ids that are not to be suggested again.
 */

const KEY = 'citecast.draft';

/** @returns {Draft} */
export function loadDraft() {
  const saved = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
  return {title: '', abstract: '', authors: '', references: [], dismissed: [], ...saved};
}

/** @param {Draft} draft */
export function saveDraft(draft) {
  sessionStorage.setItem(KEY, JSON.stringify(draft));
}

export function forgetDraft() {
  sessionStorage.removeItem(KEY);
}
