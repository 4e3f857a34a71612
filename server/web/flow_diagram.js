// Ribbons from the topics on the left to those on the right, as wide as the flows.

import {h, svg} from './dom.js';
import {precise} from './format.js';
import {SERIES_COLORS} from './time_chart.js';
import {topicLink, topicName} from './topic_list.js';

// In the drawing's units, of which it has 100 each way.
const WIDEST_RIBBON = 4;

/**
 * @param {v1.Flow[]} flows Largest first.
 * @param {v1.TopicList} list
 */
export function flowDiagram(flows, list) {
  const cited = [...new Set(flows.map((flow) => flow.cited_topic))];
  const citing = [...new Set(flows.map((flow) => flow.citing_topic))];
  /** @param {number[]} side @param {number} topic */
  const y = (side, topic) => 100 * (side.indexOf(topic) + 0.5) / side.length;

  /** @param {v1.Flow} flow */
  function ribbon({cited_topic: from, citing_topic: to, amount}) {
    const half = WIDEST_RIBBON * Math.max(0, amount / flows[0].amount) / 2;
    const [left, right] = [y(cited, from), y(citing, to)];
    return svg('path', {
      class: `series-${citing.indexOf(to) % SERIES_COLORS}`,
      d: `M0,${left - half} C50,${left - half} 50,${right - half} 100,${right - half} ` +
        `V${right + half} C50,${right + half} 50,${left + half} 0,${left + half} Z`,
    }, svg('title', {},
      new Text(`${topicName(list, from)} → ${topicName(list, to)}: ${precise(amount)}`)));
  }

  /** @param {number[]} side @param {string} label */
  const names = (side, label) => h('ul', {'aria-label': label},
    side.map((topic) => h('li', {'data-key': `${topic}`}, topicLink(list, topic))));
  return h('div', {class: 'flow'},
    h('p', {class: 'hint'}, 'Papers on'), h('span'), h('p', {class: 'hint'}, 'are pulled toward'),
    names(cited, 'Cited topics'),
    h('div', {}, svg('svg',
      {'viewBox': '0 0 100 100', 'preserveAspectRatio': 'none', 'aria-hidden': 'true'},
      ...flows.map(ribbon))),
    names(citing, 'Citing topics'));
}
