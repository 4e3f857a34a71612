// Chooses papers by topic and date, and keeps the choice in the address.

import {h} from './dom.js';
import {debounced, feed} from './feed.js';
import {Panel} from './panel.js';
import {remember} from './router.js';
import {topicList, topicName, topicsVersion} from './topic_list.js';
import {button, field, form} from './widgets.js';

/** @param {URLSearchParams} params @param {AbortSignal} signal @param {() => void} onChange */
export function filterBar(params, signal, onChange) {
  const topic = h('select', {id: 'topic'});
  const since = h('input', {id: 'since', type: 'date', max: '9999-12-31'});
  const before = h('input', {id: 'before', type: 'date', max: '9999-12-31'});

  /** @param {v1.TopicList} list @param {string} value Offered even if the list lacks it. */
  function offer(list, value) {
    const numbers = new Set(list.topics.map(({number}) => number));
    if (/^\d+$/.test(value)) numbers.add(Number(value));
    topic.replaceChildren(new Option('All topics', ''), ...[...numbers].map((number) =>
      new Option(`${number} · ${topicName(list, number)}`, `${number}`)));
    topic.value = value;
    topic.disabled = numbers.size === 0;
  }

  function read() {
    /** @type {v1.Filters} */
    const filters = {};
    if (topic.value) filters.topic = Number(topic.value);
    if (since.value) filters.since = `${since.value}T00:00:00Z`;
    if (before.value) filters.before = `${before.value}T00:00:00Z`;
    return filters;
  }

  offer({topics: [], periods: []}, params.get('topic') ?? '');
  since.value = params.get('since') ?? '';
  before.value = params.get('before') ?? '';
  let chosen = read();

  // A control drops a value that it cannot hold.
  const unread = [topic, since, before].filter(({id, value}) => params.get(id) && !value);
  const problem = h('p', {class: 'problem', role: 'alert'}, unread.map(({id}) =>
    `Ignored ${id}=${params.get(id)}, which is not ${
      id === 'topic' ? 'the number of a topic' : 'a date such as 2020-01-31'}. `));

  function apply() {
    chosen = read();
    offerToClear();
    problem.replaceChildren();
    remember({topic: topic.value, since: since.value, before: before.value});
    onChange();
  }

  const clear = button('Clear', () => {
    topic.value = since.value = before.value = '';
    (topic.disabled ? since : topic).focus();
    apply();
  }, {id: 'clear', class: 'quiet'});
  const offerToClear = () => clear.hidden = Object.keys(chosen).length === 0;
  offerToClear();

  // The filters work without the names, so this panel is never shown.
  feed(signal, new Panel('', '', ''),
    {version: topicsVersion, load: topicList, show: (list) => offer(list, topic.value)});

  const controls = form(apply, field('Topic', topic), field('Published from', since),
    field('Published before', before), clear);
  controls.addEventListener('change', debounced(signal, apply));
  return {element: h('div', {class: 'filters'}, controls, problem), chosen: () => chosen};
}
