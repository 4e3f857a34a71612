// Topics: all of them at a glance, or one in full.

import {h, patch, svg} from './dom.js';
import {COSTLY_MS, feed} from './feed.js';
import {percent, periodNames} from './format.js';
import {Panel} from './panel.js';
import {remember, setTitle} from './router.js';
import {timeChart} from './time_chart.js';
import {driftsPanel, flowsPanel} from './topic_flows.js';
import {NO_TOPICS, topicLink, topicList, topicName} from './topic_list.js';
import {bar, button, field, figure, heading, paperRow} from './widgets.js';

const TILES_AT_FIRST = 12;

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/**
 * Its mean share in the last quarter of the periods, less that in the others.
 * @param {v1.Topic} topic
 */
function growth({shares}) {
  const recent = -Math.ceil(shares.length / 4);
  return mean(shares.slice(recent)) - mean(shares.slice(0, recent));
}

/** @type {{key: string, name: string, score: (topic: v1.Topic) => number}[]} */
const ORDERS = [
  {key: '', name: 'Largest first', score: (topic) => topic.share},
  {key: 'growing', name: 'Growing most', score: growth},
  {key: 'fading', name: 'Fading most', score: (topic) => -growth(topic)},
];

/** @param {v1.Status} status */
const load = (status) => topicList(status, {current: true});

/**
 * From zero to the topic's own peak.
 * @param {number[]} shares
 */
function sparkline(shares) {
  const peak = Math.max(...shares) || 1;
  const points = (shares.length === 1 ? [shares[0], shares[0]] : shares).map((share, i, all) =>
    `${100 * i / (all.length - 1)},${30 - 28 * share / peak}`).join(' ');
  return svg('svg',
    {'class': 'sparkline', 'viewBox': '0 0 100 30', 'preserveAspectRatio': 'none',
      'aria-hidden': 'true'},
    svg('polygon', {points: `0,30 ${points} 100,30`}), svg('polyline', {points}));
}

/** @param {v1.TopicList} list @param {v1.Topic} topic */
function tile(list, {number, words, share, shares}) {
  return h('li', {'data-key': `${number}`},
    h('h2', {}, topicLink(list, number)),
    h('p', {class: 'hint'}, words.slice(3, 8).join(', ')),
    sparkline(shares),
    h('p', {class: 'caption'}, h('span', {}, `Topic ${number}`),
      h('span', {}, `${percent(share)} of the library`)));
}

/** @param {URLSearchParams} params @param {AbortSignal} signal */
export function topicsView(params, signal) {
  setTitle('Topics');
  const span = h('p', {class: 'hint'});
  const tiles = h('ul', {class: 'tiles'});
  /** @type {v1.TopicList} */
  let list = {topics: [], periods: []};
  let all = false;
  const more = button('', () => {
    all = !all;
    draw();
  }, {id: 'more'});
  const order = h('select', {id: 'order', change() {
    remember({order: order.value});
    draw();
  }}, ORDERS.map(({key, name}) => new Option(name, key, false, key === params.get('order'))));
  const panel = new Panel('topics', '', '',
    h('div', {class: 'controls'}, field('Order', order), more), span, tiles);

  function draw() {
    const {score} = ORDERS[order.selectedIndex];
    const topics = [...list.topics].sort((a, b) => score(b) - score(a));
    const periods = periodNames(list.periods);
    more.hidden = topics.length <= TILES_AT_FIRST;
    more.textContent = all ? 'Show fewer' : `Show all ${topics.length}`;
    patch(span, `Each curve is a topic’s share of new papers from ${periods[0]} to ${
      periods.pop()}, scaled to its own peak.`);
    patch(tiles, topics.slice(0, all ? undefined : TILES_AT_FIRST).map((one) => tile(list, one)));
    if (topics.length === 0) panel.empty(NO_TOPICS);
  }

  feed(signal, panel, {restMs: COSTLY_MS, load, show(loaded) {
    list = loaded;
    draw();
  }});
  return [
    heading('Topics', 'What the library is about, and how that is changing.'),
    panel.element,
    h('div', {class: 'columns even'}, flowsPanel(signal), driftsPanel(signal)),
  ];
}

/** @param {URLSearchParams} params @param {AbortSignal} signal */
export function topicView(params, signal) {
  const number = Number(params.get('topic'));
  setTitle(`Topic ${params.get('topic')}`);
  const panel = new Panel('words', '', '');
  const chart = timeChart(signal, 'line');
  const trend =
    new Panel('trend', 'Share over time', 'Of the papers of each period.', chart.element);
  const papers = h('ol', {class: 'papers'});
  const leading = new Panel('leading', 'Leading papers',
    'Much cited, and mostly of this topic. The figure is its share of the paper.', papers);
  const details = h('div', {class: 'columns', hidden: true},
    h('div', {class: 'column'}, trend.element, flowsPanel(signal, number)), leading.element);

  feed(signal, panel, {restMs: COSTLY_MS, load, show(list) {
    const topic = list.topics[number];
    details.hidden = !topic;
    if (!topic) {
      return panel.empty(list.topics.length === 0 ? NO_TOPICS : `There is no topic ${
        params.get('topic')}: they are numbered from 0 to ${list.topics.length - 1}.`);
    }
    setTitle(topicName(list, number));
    patch(panel.body, h('h1', {}, topicName(list, number)),
      h('p', {class: 'hint'}, `Topic ${number}, ${percent(topic.share)} of the library.`,
        topic.words.length === 0 && ' There is too little text to give it words.'),
      h('ul', {'class': 'chips', 'aria-label': 'Words'}, topic.words.map((w) => h('li', {}, w))),
      h('p', {class: 'actions'},
        h('a', {href: `./?topic=${number}`}, 'What will be cited next in this topic')));
    trend.ready();
    chart.draw({title: 'The topic’s share over time', axis: 'From', format: percent,
      labels: periodNames(list.periods), series: [{name: 'Share', values: topic.shares}]});
    leading.ready();
    patch(papers, topic.papers.map((paper) =>
      paperRow(paper, {aside: figure(percent(paper.share), bar(paper.share))})));
    if (topic.papers.length === 0) leading.empty('No paper has this topic.');
  }});
  return [h('p', {}, h('a', {href: 'topics'}, '← All topics')), panel.element, details];
}
