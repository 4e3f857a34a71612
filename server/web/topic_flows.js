// How citations move papers from one topic to another.

import {call} from './api.js';
import {h, patch} from './dom.js';
import {COSTLY_MS, feed, modelVersion} from './feed.js';
import {percent, precise} from './format.js';
import {Panel} from './panel.js';
import {topicLink, topicList} from './topic_list.js';
import {bar, figure, paperRow} from './widgets.js';

const NOTHING_MOVED = 'No citation has moved topics yet.';
const FLOWS_SHOWN = 12;
// The server cannot choose flows by topic, so one topic's are sought among this many.
const FLOWS_SEARCHED = 1000;

/** @param {v1.TopicList} list @param {number} from @param {number} to */
function movement(list, from, to) {
  return h('span', {},
    topicLink(list, from), h('span', {class: 'arrow'}, ' → '), topicLink(list, to));
}

/** @param {AbortSignal} signal @param {number} [topic] Only the flows into and out of this one. */
export function flowsPanel(signal, topic) {
  const rows = h('ol', {class: 'papers'});
  const panel = new Panel('flows', 'Flow between topics', 'Papers on the first topic are cited ' +
    'from the second, and pulled toward it. The figure is the summed pull.', rows);
  const request = {flows: topic === undefined ? FLOWS_SHOWN : FLOWS_SEARCHED};
  feed(signal, panel, {
    version: modelVersion,
    restMs: COSTLY_MS,
    load: (status) => Promise.all([call('GetTopicPropagation', request), topicList(status)]),
    show([{flows}, list]) {
      const shown = flows.filter(({cited_topic: from, citing_topic: to}) =>
        topic === undefined || topic === from || topic === to).slice(0, FLOWS_SHOWN);
      patch(rows, shown.map(({cited_topic: from, citing_topic: to, amount}) =>
        h('li', {'data-key': `${from} ${to}`}, h('div', {class: 'about'}, movement(list, from, to)),
          figure(precise(amount), bar(amount / shown[0].amount)))));
      if (shown.length > 0) return;
      panel.empty(flows.length > 0 ? 'None of the largest flows touches it.' : NOTHING_MOVED);
    },
  });
  return panel.element;
}

/** @param {AbortSignal} signal */
export function driftsPanel(signal) {
  const rows = h('ol', {class: 'papers'});
  const panel = new Panel('drifts', 'Papers that drifted most',
    'Cited for more than their own subject. The figure is the share that has changed topic.',
    rows);
  feed(signal, panel, {
    version: modelVersion,
    restMs: COSTLY_MS,
    load: (status) => Promise.all([call('ListDrifts', {top: 8}), topicList(status)]),
    show([{drifts}, list]) {
      patch(rows, drifts.map((drift) => paperRow(drift, {
        below: [h('p', {class: 'facts'}, movement(list, drift.from_topic, drift.to_topic))],
        aside: figure(percent(drift.distance), bar(drift.distance)),
      })));
      if (drifts.length === 0) panel.empty(NOTHING_MOVED);
    },
  });
  return panel.element;
}
