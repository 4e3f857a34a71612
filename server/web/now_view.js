// Now: the live ranking and the rising papers.

import {call} from './api.js';
import {connection, onStatus} from './connection.js';
import {h, patch} from './dom.js';
import {COSTLY_MS, feed, stream} from './feed.js';
import {filterBar} from './filter_bar.js';
import {chance, day, decimal, integer} from './format.js';
import {Panel} from './panel.js';
import {setTitle} from './router.js';
import {NO_PAPERS, bar, button, figure, heading, paperRow, stat} from './widgets.js';

const NO_MATCH = 'No paper matches these filters.';

/** @param {AbortSignal} signal */
function librarySize(signal) {
  const element = h('dl', {id: 'library', class: 'stats'});
  onStatus(() => {
    const {status} = connection;
    patch(element, status?.library_time && [
      stat('Papers', integer(status.papers)),
      stat('Citations', integer(status.citations)),
      stat('As of', day(status.library_time))]);
  }, signal);
  return element;
}

/** @param {AbortSignal} signal @param {() => v1.Filters} filters */
function rankingPanel(signal, filters) {
  const list = h('ol', {class: 'papers ranked'});
  const panel = new Panel('ranking', 'Most likely to be cited next',
    'The chance that the next citation, from anyone, goes to this paper.', list);
  /** @type {Map<string, number>} Each paper's citations when it was first shown. */
  const firstSeen = new Map();
  let paused = false;

  /** @param {v1.Ranking} ranking */
  function show({papers}) {
    patch(list, papers.map((paper) => {
      if (!firstSeen.has(paper.id)) firstSeen.set(paper.id, paper.citations);
      const gain = paper.citations - (firstSeen.get(paper.id) ?? 0);
      return paperRow(paper, {
        more: [gain > 0 && h('span', {class: 'gain'}, `+${integer(gain)} new`)],
        aside: figure(chance(paper.probability), bar(paper.probability / papers[0].probability)),
      });
    }));
    if (papers.length === 0) panel.empty(Object.keys(filters()).length > 0 ? NO_MATCH : NO_PAPERS);
  }

  const restart = stream(signal, panel, () => paused ? undefined : {top: 20, ...filters()}, show);
  const pause = button('Pause', () => setPaused(!paused), {id: 'pause'});
  panel.header.append(pause);

  /** @param {boolean} value */
  function setPaused(value) {
    paused = value;
    pause.textContent = paused ? 'Resume' : 'Pause';
    restart();
  }

  return {element: panel.element, refresh: () => setPaused(false)};
}

/** @param {AbortSignal} signal @param {() => v1.Filters} filters */
function risingPanel(signal, filters) {
  const list = h('ol', {class: 'papers'});
  const panel = new Panel('rising', 'Rising',
    'Citations in the last 180 days → expected in the next 180.', list);
  const refresh = feed(signal, panel, {
    restMs: COSTLY_MS,
    load: () => call('Forecast', {top: 10, rising: true, ...filters()}, signal),
    show({papers}, status) {
      const rising = papers.filter((paper) => paper.expected_share > paper.previous_share);
      patch(list, rising.map((paper) => paperRow(paper, {
        aside: h('div', {class: 'figure'}, h('span', {},
          `${integer(paper.previous)} → `, h('strong', {}, decimal(paper.expected)))),
      })));
      if (rising.length === 0) panel.empty(status.papers > 0 ? 'None is rising.' : NO_PAPERS);
    },
  });
  return {element: panel.element, refresh};
}

/** @param {URLSearchParams} params @param {AbortSignal} signal */
export function nowView(params, signal) {
  setTitle('Now');
  const filters = filterBar(params, signal, () => panels.forEach(({refresh}) => refresh()));
  const panels = [rankingPanel(signal, filters.chosen), risingPanel(signal, filters.chosen)];
  return [
    h('div', {class: 'masthead'},
      heading('What will be cited next', 'The ranking changes as citations arrive.'),
      librarySize(signal)),
    filters.element,
    h('div', {class: 'columns wide-first'}, panels.map(({element}) => element)),
  ];
}
