// The frame: shows the view that the address names, and the state of the connection.

import {setToken, token} from './api.js';
import {connection, onStatus, poll} from './connection.js';
import {h, patch} from './dom.js';
import {draftView} from './draft_view.js';
import {sentence} from './format.js';
import {modelView} from './model_view.js';
import {nowView} from './now_view.js';
import {paperView} from './paper_view.js';
import {viewName} from './router.js';
import {searchView} from './search_view.js';
import {tokenView} from './token_view.js';
import {topicView, topicsView} from './topics_view.js';

const STATE_NAMES =
  {connecting: 'Connecting', online: 'Live', offline: 'Disconnected', locked: 'Token needed'};

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let leave = new AbortController();
let locked = false;

/** @param {URLSearchParams} params @param {AbortSignal} signal Aborted when the view is left. */
function buildView(params, signal) {
  if (locked) return tokenView(signal);
  switch (viewName(location.pathname)) {
    case 'draft': return draftView(signal);
    case 'paper': return (params.get('id') ? paperView : searchView)(params, signal);
    case 'topics': return (params.get('topic') ? topicView : topicsView)(params, signal);
    case 'model': return modelView(params, signal);
    default: return nowView(params, signal);
  }
}

function showView() {
  leave.abort();
  leave = new AbortController();
  // Room for what is yet to load, so that going back can restore the scroll position.
  document.documentElement.style.minHeight = `${history.state?.height ?? 0}px`;
  part('view').replaceChildren(...buildView(new URLSearchParams(location.search), leave.signal));
  for (const link of document.getElementsByTagName('nav')[0].getElementsByTagName('a')) {
    const current = viewName(link.pathname) === viewName(location.pathname);
    link.setAttribute('aria-current', current ? 'page' : 'false');
  }
}

function enterView() {
  showView();
  const first = [...part('view').getElementsByTagName('input')].find((input) => input.autofocus);
  (first ?? part('view')).focus({preventScroll: true});
}

function notice() {
  const {state, status, problem} = connection;
  if (state === 'offline') {
    return h('p', {class: 'notice warning'}, h('strong', {}, 'Disconnected. '),
      `${sentence(problem)} This page will catch up by itself when the server is back.`);
  }
  if (state !== 'online' || !status) return undefined;
  if (status.papers === 0) {
    return h('p', {class: 'notice'}, h('strong', {}, 'The library is empty. '), 'Add papers with ',
      h('code', {}, 'citecast import FILE'), ', or try ',
      h('code', {}, 'citecast simulate --papers 5000 | citecast import'), '.');
  }
  return status.model_version === 0 && h('p', {class: 'notice'},
    h('strong', {}, 'The model is untrained. '),
    'Rankings and forecasts are rough guesses until it has had enough citations to learn from.');
}

function showConnection() {
  document.body.dataset.connection = connection.state;
  patch(part('connection'), STATE_NAMES[connection.state]);
  patch(part('notice'), notice());
  if (connection.state !== 'offline' && locked !== (connection.state === 'locked')) {
    locked = !locked;
    enterView();
  }
  part('forget').hidden = locked || !token();
}

part('forget').addEventListener('click', () => {
  setToken('');
  poll();
});
addEventListener('popstate', enterView);
showView();
onStatus(showConnection);
poll();
