// Finds papers by id or by words, whichever the text turns out to be.

import {call, hasCode} from './api.js';
import {counted} from './format.js';

/**
 * Undefined if the library lacks it.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function getPaper(id, signal) {
  return call('GetPaper', {id}, signal).catch((error) => {
    if (!hasCode(error, 'NOT_FOUND')) throw error;
  });
}

/**
 * @param {string} text
 * @param {number} top
 * @param {AbortSignal} signal
 * @returns {Promise<v1.Found & {id?: string}>} Just `id`, if the text is one or an alias.
 */
export async function find(text, top, signal) {
  const nothing = {papers: [], matches: 0};
  const report = await getPaper(text, signal);
  if (report) return {...nothing, id: report.paper.id};
  // An unknown id such as 2101.00001 has no word to search for.
  return /\p{L}/u.test(text) ? call('SearchPapers', {words: text, top}, signal) : nothing;
}

/** @param {v1.Found} found @param {string} text */
export function foundSummary({papers, matches}, text) {
  if (matches === 0) return `No paper in the library has the id, or all the words, “${text}”.`;
  return `${counted(matches, 'paper')} with these words` +
    (matches > papers.length ? `; these are the ${papers.length} most cited.` : '.');
}
