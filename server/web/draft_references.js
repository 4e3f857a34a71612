// The draft's references: adding them, listing them, and writing them as BibTeX.

import {call} from './api.js';
import {h, patch} from './dom.js';
import {COSTLY_MS, feed} from './feed.js';
import {find, foundSummary, getPaper} from './find.js';
import {counted, nameList} from './format.js';
import {Panel} from './panel.js';
import {referenceIds} from './pasted_lists.js';
import {button, facts, field, form, paperRow} from './widgets.js';

/** @typedef {import('./draft_store.js').Draft} Draft */

// These panels answer a question once, when it is asked.
const never = () => '';

/** @param {AbortSignal} signal @param {(ids: string[]) => void} add */
function finder(signal, add) {
  const input = h('input', {id: 'find', type: 'search', placeholder: 'Words, an id or a DOI'});
  const panel = new Panel('found', '', '');
  let text = '';

  /** @param {string} id */
  function choose(id) {
    add([id]);
    input.value = '';
    input.focus();
    search();
  }

  const refresh = feed(signal, panel, {
    version: never,
    load: async () => text ? find(text, 5, signal) : undefined,
    show(found) {
      if (!found) return panel.empty('');
      if (found.id) return choose(found.id);
      if (found.matches === 0) return panel.empty(foundSummary(found, text));
      patch(panel.body, h('p', {class: 'hint'}, foundSummary(found, text)),
        h('ul', {class: 'papers'}, found.papers.map((paper) => paperRow(paper, {
          more: [nameList(paper.authors, 3)],
          aside: button('Add', () => choose(paper.id),
            {'aria-label': `Add ${paper.title || paper.id}`}),
        }))));
    },
  });

  function search() {
    text = input.value.trim();
    refresh();
  }

  panel.empty('');
  return [form(search, field('Add a reference', input), h('button', {}, 'Find')), panel.element];
}

/** @param {(ids: string[]) => void} add */
function pasteBox(add) {
  const input = h('textarea', {id: 'ids', rows: '3'});
  return h('details', {id: 'paste'}, h('summary', {}, 'Paste a list of ids'), form(() => {
    add(referenceIds(input.value));
    input.value = '';
  }, field('Ids, DOIs or whole references, one on each line', input), h('button', {}, 'Add all')));
}

/** @param {AbortSignal} signal @param {() => string[]} ids */
function bibtexBox(signal, ids) {
  const text =
    h('textarea', {'id': 'bibtex', 'rows': '8', 'readonly': true, 'aria-label': 'BibTeX'});
  const outcome = h('span', {id: 'copied', class: 'hint', role: 'status'});

  async function copy() {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      patch(outcome, 'Copied.');
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP.
      text.focus();
      patch(outcome, 'Selected. Press Ctrl+C or ⌘C to copy.');
    }
  }

  const panel = new Panel('bibliography', '', '', text,
    h('div', {class: 'actions'}, button('Copy', copy, {id: 'copy', class: 'primary'}), outcome));
  const element = h('details', {id: 'export'}, h('summary', {}, 'Copy as BibTeX'), panel.element);
  const refresh = feed(signal, panel, {
    version: never,
    load: async () =>
      element.open && ids().length > 0 ? call('GetBibtex', {ids: ids()}, signal) : undefined,
    show(answer) {
      text.value = answer?.bibtex ?? '';
      patch(outcome);
      if (!answer) panel.empty('The library has none of these references.');
    },
  });
  element.addEventListener('toggle', refresh);
  return {element, refresh};
}

/**
 * The ids that name the same paper as an earlier one. A ranking gives each id as it was spelled, so
 * rows that are otherwise alike are looked up.
 * @param {string[]} ids
 * @param {Map<string, v1.RankedPaper>} byId
 * @param {AbortSignal} signal
 */
async function repeats(ids, byId, signal) {
  /** @type {Map<string, string[]>} */
  const alike = new Map();
  for (const id of ids.filter((one) => byId.has(one))) {
    const key = JSON.stringify({...byId.get(id), id: '', rank: 0});
    alike.set(key, [...alike.get(key) ?? [], id]);
  }
  const papers = new Set();
  const repeated = new Set();
  for (const id of [...alike.values()].filter(({length}) => length > 1).flat()) {
    const paper = (await getPaper(id, signal))?.paper.id ?? id;
    if (papers.has(paper)) repeated.add(id);
    papers.add(paper);
  }
  return repeated;
}

/**
 * @param {AbortSignal} signal
 * @param {Draft} draft
 * @param {(change: Partial<Draft>) => void} edit
 */
export function referencesPanel(signal, draft, edit) {
  /** @type {string[]} Those that the library has. */
  let known = [];
  const summary = h('p', {class: 'hint', role: 'status'});
  const list = h('ul', {class: 'papers'});
  const bibtex = bibtexBox(signal, () => known);
  const panel = new Panel('references', '', '', summary, list, bibtex.element);

  /** @param {string[]} ids */
  const add = (ids) => edit({references: [...new Set([...draft.references, ...ids])]});

  /** @param {string} id @param {v1.RankedPaper | undefined} paper */
  function row(id, paper) {
    const aside = button('Remove',
      () => edit({references: draft.references.filter((other) => other !== id)}),
      {'class': 'quiet', 'aria-label': `Remove ${paper?.title || id}`});
    return paper ? paperRow(paper, {aside}) : h('li', {'data-key': id},
      h('div', {class: 'about'}, id, facts(h('span', {class: 'problem'}, 'Not in the library'))),
      aside);
  }

  const refresh = feed(signal, panel, {
    restMs: COSTLY_MS,
    async load() {
      const candidates = draft.references;
      // One call names them all, and says which are unknown.
      const papers = candidates.length === 0 ? [] :
        (await call('Rank', {query: {candidates}}, signal)).ranking.papers;
      const byId = new Map(papers.filter(({unknown}) => !unknown).map((one) => [one.id, one]));
      return {byId, repeated: await repeats(candidates, byId, signal)};
    },
    show({byId, repeated}) {
      const ids = draft.references.filter((id) => !repeated.has(id));
      if (repeated.size > 0) return edit({references: ids});
      const before = JSON.stringify(known);
      known = ids.filter((id) => byId.has(id));
      if (JSON.stringify(known) !== before) bibtex.refresh();
      const lacking = ids.length - known.length;
      patch(summary, counted(ids.length, 'reference'), lacking > 0 &&
        `. The library lacks ${lacking}, which the suggestions and the BibTeX leave out`, '.');
      patch(list, ids.map((id) => row(id, byId.get(id))));
      if (ids.length === 0) panel.empty('None yet.');
    },
  });

  const element = h('section', {class: 'card'}, h('header', {}, h('h2', {}, 'Your references')),
    finder(signal, add), pasteBox(add), panel.element);
  return {element, refresh};
}
