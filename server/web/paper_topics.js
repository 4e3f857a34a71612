// How a paper's topics have evolved, and the citers that moved them.

import {call} from './api.js';
import {h, patch} from './dom.js';
import {feed, modelVersion} from './feed.js';
import {month, percent} from './format.js';
import {Panel} from './panel.js';
import {SERIES_COLORS, timeChart} from './time_chart.js';
import {NO_TOPICS, topicLink, topicList, topicName} from './topic_list.js';
import {bar, facts, figure, paperRow} from './widgets.js';

/**
 * The largest topics at first and now, and then those that were largest in between.
 * @param {v1.Share[][]} states
 */
function leadingTopics(states) {
  /** @param {v1.Share[]} shares */
  const largest = (shares) => [...shares].sort((a, b) => b.share - a.share).map((one) => one.topic);
  const ends = [states[0], states[states.length - 1]].flatMap((end) => largest(end).slice(0, 3));
  return [...new Set([...ends, ...largest(states.flat())])].slice(0, SERIES_COLORS);
}

/** @param {v1.Share[]} shares @param {number} topic */
function shareOf(shares, topic) {
  return shares.find((one) => one.topic === topic)?.share ?? 0;
}

/**
 * @param {v1.TopicHistory} history
 * @param {v1.TopicList} list
 * @returns {import('./time_chart.js').Plot}
 */
function evolution({own, points, current}, list) {
  const states = [own, ...points.map(({topics}) => topics), current];
  const series = leadingTopics(states).map((topic) =>
    ({name: topicName(list, topic), values: states.map((shares) => shareOf(shares, topic))}));
  const rest = states.map((_, i) =>
    Math.max(0, series.reduce((left, {values}) => left - values[i], 1)));
  return {
    title: 'The shares of its topics over time',
    axis: 'When',
    labels: ['At first', ...points.map((point) => month(point.library_time)), 'Now'],
    series: [...series, {name: 'Other topics', values: rest, muted: true}],
    format: percent,
  };
}

/** @param {AbortSignal} signal @param {string} id */
export function paperTopicPanels(signal, id) {
  const chart = timeChart(signal, 'stack');
  const topics = new Panel('evolution', 'Topic evolution', 'A paper starts with its own topics. ' +
    'It drifts toward those of citers that the model did not expect, and away from topics ' +
    'that cite it less than expected.', chart.element);
  const citers = h('ol', {class: 'papers'});
  const movers = new Panel('movers', 'Citers that moved it', 'Strongest pull first.', citers);
  movers.element.hidden = true;

  feed(signal, topics, {
    version: modelVersion,
    load: (status) => Promise.all(
      [call('GetTopicHistory', {id, points: 200, movers: 5}, signal), topicList(status)]),
    show([history, list], status) {
      movers.element.hidden = history.current.length === 0;
      if (movers.element.hidden) {
        return topics.empty(status.topics === 0 ? NO_TOPICS : 'This paper has no topics.');
      }
      chart.draw(evolution(history, list));
      if (history.movers.length === 0) return movers.empty('No citation has moved its topics yet.');
      movers.ready();
      patch(citers, history.movers.map((mover) => paperRow(mover, {
        below: [facts(h('span', {},
          mover.away ? 'away from ' : 'toward ', topicLink(list, mover.topic)))],
        aside: figure('', bar(mover.influence / history.movers[0].influence)),
      })));
    },
  });
  return [topics.element, movers.element];
}
