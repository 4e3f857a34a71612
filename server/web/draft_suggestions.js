// The papers that a draft is likely to cite, and why.

import {call} from './api.js';
import {h, patch} from './dom.js';
import {feed, modelVersion} from './feed.js';
import {chance, counted, sentence, signed} from './format.js';
import {Panel} from './panel.js';
import {authorNames} from './pasted_lists.js';
import {NO_PAPERS, bar, button, figure, paperLink, paperRow} from './widgets.js';

/** @typedef {import('./draft_store.js').Draft} Draft */

/** @type {Record<string, string>} */
const FAMILY_NAMES = {
  'graph': 'Citation record',
  'age': 'Age',
  'topics': 'Topics',
  'words': 'Wording',
  'neighbours': 'Similar papers',
  'authors': 'Authors',
  'co-citation': 'Cited together',
  'references': 'Your references',
};

/** @param {v1.Reason} reason */
function reasonRow({family, score, evidence, papers}) {
  return h('li', {}, h('span', {class: 'score'}, signed(score)),
    h('div', {}, h('strong', {}, FAMILY_NAMES[family] ?? family), evidence && `: ${evidence}`,
      papers.map(paperLink)));
}

/**
 * The two best reasons, and all of them on request.
 * @param {v1.Reason[]} reasons
 */
function explanation(reasons) {
  const best = reasons.filter(({score, evidence}) => score > 0 && evidence).slice(0, 2);
  return [
    h('ul', {class: 'why'},
      best.map(({evidence}) => h('li', {}, sentence(evidence.split('; ')[0])))),
    reasons.length > 0 && h('details', {}, h('summary', {}, 'All reasons'),
      h('p', {class: 'hint'}, 'Each +0.7 doubles its chance. Links are to papers that cite it.'),
      h('ul', {class: 'reasons'}, reasons.map(reasonRow))),
  ];
}

/** @param {string} knows */
function basis(knows) {
  return knows === 'nothing' ?
    'The model could use nothing in this draft, so these are the papers that anyone would cite.' :
    `Based on the draft’s ${knows.replaceAll('+', ', ').replace(/, (\w+)$/, ' and $1')}.`;
}

/**
 * @param {AbortSignal} signal
 * @param {Draft} draft
 * @param {(change: Partial<Draft>) => void} edit
 */
export function suggestionsPanel(signal, draft, edit) {
  const summary = h('p', {id: 'basis', class: 'hint', role: 'status'});
  const list = h('ol', {class: 'papers ranked'});
  const panel = new Panel('suggestions', 'Suggestions', '', summary, list);
  const restore = button('', () => {
    panel.element.focus();
    edit({dismissed: []});
  }, {id: 'restore', class: 'quiet', hidden: ''});
  panel.header.append(restore);

  /** @param {v1.RankedPaper} paper @param {number} best */
  function row(paper, best) {
    const {id, title, probability, reasons} = paper;
    /** @param {string} label @param {'references' | 'dismissed'} into @param {string} style */
    const action = (label, into, style) =>
      button(label, () => edit({[into]: [...new Set([...draft[into], id])]}),
        {'class': style, 'aria-label': `${label} ${title || id}`});
    return paperRow(paper, {
      below: explanation(reasons),
      aside: figure(chance(probability), bar(probability / best),
        action('Cite', 'references', 'accept'), action('Hide', 'dismissed', 'quiet')),
    });
  }

  async function load() {
    const {title, abstract, references, dismissed: exclude} = draft;
    const authors = authorNames(draft.authors);
    if (!(title + abstract).trim() && authors.length + references.length === 0) return undefined;
    const query = {top: 15, explain: true, title, abstract, authors, references, exclude};
    return (await call('Rank', {query}, signal)).ranking;
  }

  const refresh = feed(signal, panel, {
    // Rows that moved with every citation would slip from under the pointer.
    version: modelVersion,
    load,
    show(ranking, status) {
      restore.hidden = draft.dismissed.length === 0;
      restore.textContent = `Show ${counted(draft.dismissed.length, 'hidden paper')}`;
      if (status.papers === 0) return panel.empty(NO_PAPERS);
      if (!ranking) return panel.empty('Give a title, an abstract, an author or a reference.');
      const papers = ranking.papers.filter(({probability}) => probability > 0);
      patch(summary, basis(ranking.knows), ' Each has its chance of being the next reference.');
      patch(list, papers.map((paper) => row(paper, papers[0].probability)));
      if (papers.length === 0) panel.empty('The library has no other paper to suggest.');
    },
  });
  return {element: panel.element, refresh};
}
