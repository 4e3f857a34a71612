// Paper, before one is chosen: the search and its results.

import {h, patch} from './dom.js';
import {feed, modelVersion} from './feed.js';
import {find, foundSummary} from './find.js';
import {nameList} from './format.js';
import {Panel} from './panel.js';
import {go, setTitle} from './router.js';
import {field, form, heading, paperRow, paperUrl} from './widgets.js';

/** @param {string} text @param {boolean} autofocus */
export function searchForm(text, autofocus) {
  const input = h('input', {id: 'search', type: 'search', value: text, required: true, autofocus});
  return h('div', {role: 'search'},
    form(() => go(`paper?${new URLSearchParams({q: input.value.trim()})}`),
      field('Title words, authors, an id or a DOI', input),
      h('button', {class: 'primary'}, 'Search')));
}

/** @param {URLSearchParams} params @param {AbortSignal} signal */
export function searchView(params, signal) {
  const text = params.get('q')?.trim() ?? '';
  setTitle(text || 'Find a paper');
  const panel = new Panel('results', '', '');
  if (text) {
    feed(signal, panel, {
      version: modelVersion,
      load: () => find(text, 30, signal),
      show(found) {
        const {papers, matches, id} = found;
        if (id) return go(paperUrl(id), {replace: true});
        if (matches === 0) return panel.empty(foundSummary(found, text));
        patch(panel.body, h('p', {class: 'hint'}, foundSummary(found, text)),
          h('ol', {class: 'papers'},
            papers.map((paper) => paperRow(paper, {more: [nameList(paper.authors, 3)]}))));
      },
    });
  } else {
    panel.empty('Search for a paper, or choose one in any other view.');
  }
  return [
    heading('Find a paper',
      'See how it has been cited, what it can expect, and how its topics move.'),
    searchForm(text, !text),
    panel.element,
  ];
}
