// Draft: what a paper in progress should cite.

import {h, patch} from './dom.js';
import {referencesPanel} from './draft_references.js';
import {forgetDraft, loadDraft, saveDraft} from './draft_store.js';
import {suggestionsPanel} from './draft_suggestions.js';
import {debounced} from './feed.js';
import {authorNames} from './pasted_lists.js';
import {go, setTitle} from './router.js';
import {button, field, heading} from './widgets.js';

/** @param {import('./draft_store.js').Draft} draft @param {() => void} onInput */
function textCard(draft, onInput) {
  const controls = {
    title: h('input', {id: 'title', type: 'text'}),
    abstract: h('textarea', {id: 'abstract', rows: '7'}),
    authors: h('textarea', {id: 'authors', rows: '2', placeholder: 'One on each line'}),
  };
  const names = h('ul', {'id': 'names', 'class': 'chips', 'aria-label': 'Authors, as read'});
  const showNames = () =>
    patch(names, authorNames(draft.authors).slice(0, 20).map((name) => h('li', {}, name)));
  for (const name of /** @type {const} */ (['title', 'abstract', 'authors'])) {
    controls[name].value = draft[name];
    controls[name].addEventListener('input', () => {
      draft[name] = controls[name].value;
      saveDraft(draft);
      showNames();
      onInput();
    });
  }
  showNames();

  function startAgain() {
    if (!confirm('Discard this draft and its references?')) return;
    forgetDraft();
    go('draft');
  }

  return h('section', {class: 'card'},
    h('header', {}, h('h2', {}, 'Your draft'),
      button('Start again', startAgain, {id: 'discard', class: 'quiet'})),
    field('Title', controls.title), field('Abstract', controls.abstract),
    field('Authors', controls.authors, names));
}

/** @param {AbortSignal} signal */
export function draftView(signal) {
  setTitle('Draft');
  const draft = loadDraft();

  /** @param {Partial<typeof draft>} change */
  function edit(change) {
    saveDraft(Object.assign(draft, change));
    suggestions.refresh();
    if (change.references) references.refresh();
  }

  const suggestions = suggestionsPanel(signal, draft, edit);
  const references = referencesPanel(signal, draft, edit);
  return [
    heading('Find references for a draft',
      'Paste what you have. Each paper that you cite sharpens the next suggestions.'),
    h('div', {class: 'columns wide-last'},
      h('div', {class: 'column'},
        textCard(draft, debounced(signal, suggestions.refresh)), references.element),
      suggestions.element),
  ];
}
