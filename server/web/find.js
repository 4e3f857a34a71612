// Finds papers by id or by words, whichever the text turns out to be.

import {call, hasCode} from './api.js';
import {counted} from './format.js';

/**
 * @param {string} text
 * @param {number} top
 * @returns {Promise<v1.Found & {exact: boolean}>} If `exact`, the text is the first paper's id.
 */
export async function find(text, top) {
  const [byId, byWords] = await Promise.allSettled(
    [call('GetPaper', {id: text}), call('SearchPapers', {words: text, top})]);
  if (byId.status === 'rejected') {
    if (!hasCode(byId.reason, 'NOT_FOUND', 'INVALID_ARGUMENT')) throw byId.reason;
    if (byWords.status === 'fulfilled') return {...byWords.value, exact: false};
    // An id such as 2101.00001 has no word to search for.
    if (/\p{L}/u.test(text) || !hasCode(byWords.reason, 'INVALID_ARGUMENT')) throw byWords.reason;
    return {papers: [], matches: 0, exact: false};
  }
  const {paper, links} = byId.value;
  const found = byWords.status === 'fulfilled' ? byWords.value : {papers: [], matches: 0};
  const others = found.papers.filter(({id}) => id !== paper.id);
  return {
    papers: [{...paper, citations: links.in_degree}, ...others],
    matches: found.matches - found.papers.length + others.length + 1,
    exact: true,
  };
}

/** @param {v1.Found} found @param {string} text */
export function foundSummary({papers, matches}, text) {
  if (matches === 0) return `No paper in the library has the id, or all the words, “${text}”.`;
  return counted(matches, 'paper') +
    (matches > papers.length ? `; these are the ${papers.length} most cited.` : '.');
}
