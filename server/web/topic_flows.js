// How citations move papers from one topic to another.

import {call} from './api.js';
import {h, patch} from './dom.js';
import {COSTLY_MS, feed, modelVersion} from './feed.js';
import {flowDiagram} from './flow_diagram.js';
import {percent, precise} from './format.js';
import {Panel} from './panel.js';
import {topicLink, topicList, topicName} from './topic_list.js';
import {asTable, bar, facts, figure, paperRow, table} from './widgets.js';

const NOTHING_MOVED = 'No citation has moved topics yet.';
const FLOWS_SHOWN = 12;
// Or one broad topic would take them all.
const FLOWS_TOWARD_EACH = 3;
// The server cannot choose flows by topic, so they are sought among this many.
const FLOWS_SEARCHED = 1000;

/** @param {v1.Flow[]} flows Largest first. */
function fewTowardEach(flows) {
  /** @type {number[]} */
  const counts = [];
  return flows.filter(({citing_topic: to}) =>
    (counts[to] = (counts[to] ?? 0) + 1) <= FLOWS_TOWARD_EACH);
}

/** @param {AbortSignal} signal @param {number} [topic] Only the flows into and out of this one. */
export function flowsPanel(signal, topic) {
  const panel = new Panel('flows', 'Flow between topics',
    'A citation pulls the cited paper toward the topics of its citer. These are the strongest ' +
      (topic === undefined ? 'summed pulls, up to three toward each topic.' : 'summed pulls.'));
  const request = {flows: FLOWS_SEARCHED};
  feed(signal, panel, {
    version: modelVersion,
    restMs: COSTLY_MS,
    load: (status) =>
      Promise.all([call('GetTopicPropagation', request, signal), topicList(status)]),
    show([{flows}, list]) {
      const shown = (topic === undefined ? fewTowardEach(flows) :
        flows.filter((flow) => flow.cited_topic === topic || flow.citing_topic === topic))
        .slice(0, FLOWS_SHOWN);
      patch(panel.body, flowDiagram(shown, list), asTable(
        table(['Papers on', 'Pulled toward', 'Pull'], shown.map((flow) => [
          topicName(list, flow.cited_topic), topicName(list, flow.citing_topic),
          precise(flow.amount)]))));
      if (flows.length === 0) panel.empty(NOTHING_MOVED);
      else if (shown.length === 0) panel.empty('None of the largest flows touches this topic.');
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
    load: (status) => Promise.all([call('ListDrifts', {top: 6}, signal), topicList(status)]),
    show([{drifts}, list]) {
      patch(rows, drifts.map((drift) => paperRow(drift, {
        below: [facts(h('span', {},
          topicLink(list, drift.from_topic), ' → ', topicLink(list, drift.to_topic)))],
        aside: figure(percent(drift.distance), bar(drift.distance)),
      })));
      if (drifts.length === 0) panel.empty(NOTHING_MOVED);
    },
  });
  return panel.element;
}
