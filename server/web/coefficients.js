// One head's coefficients, with their 95% intervals.

import {call} from './api.js';
import {h, patch, svg} from './dom.js';
import {feed, modelVersion} from './feed.js';
import {counted, precise} from './format.js';
import {Panel} from './panel.js';
import {topicLink, topicList} from './topic_list.js';
import {button, field, table} from './widgets.js';

const HINT = 'Largest first. A positive weight makes a citation likelier. ' +
  'Features overlap and differ in scale, so compare them with care.';
const ROWS_AT_FIRST = 12;
const STANDARD_ERRORS_IN_95_PERCENT = 1.96;

/**
 * NaN where it is not determined.
 * @param {v1.Coefficient} coefficient
 */
function margin({standard_error: error}) {
  return Number.isFinite(error) ? STANDARD_ERRORS_IN_95_PERCENT * Number(error) : NaN;
}

/**
 * @param {string} kind
 * @param {v1.Coefficient[]} coefficients
 * @param {(name: string) => Node | string} label
 */
function intervalTable(kind, coefficients, label) {
  const ends = coefficients.flatMap((one) =>
    [one.value - (margin(one) || 0), one.value + (margin(one) || 0)]);
  const least = Math.min(0, ...ends);
  const width = Math.max(0, ...ends) - least || 1;
  /** @param {number} value */
  const x = (value) => `${4 + 92 * (value - least) / width}%`;
  return table([kind, 'Weight', '95% interval'], coefficients.map((one) => {
    const {name, value} = one;
    const reach = margin(one) || 0;
    return [label(name),
      h('span', {}, precise(value), h('small', {},
        Number.isNaN(margin(one)) ? ' undetermined' : ` ±\u00a0${precise(reach)}`)),
      svg('svg', {'class': 'interval', 'aria-hidden': 'true'},
        svg('line', {class: 'zero', x1: x(0), x2: x(0), y1: 0, y2: '100%'}),
        svg('line', {x1: x(value - reach), x2: x(value + reach), y1: '50%', y2: '50%'}),
        svg('circle', {cx: x(value), cy: '50%', r: 3.5}))];
  }));
}

/**
 * @param {AbortSignal} signal
 * @param {string} knows Names the head to show, if the model has it.
 * @param {(knows: string) => void} onChoice
 */
export function coefficientsPanel(signal, knows, onChoice) {
  /** @type {[v1.Model, v1.TopicList] | undefined} */
  let loaded;
  let all = false;
  const heads = h('select', {id: 'head', change() {
    onChoice(knows = heads.value);
    draw();
  }});
  const more = button('', () => {
    all = !all;
    draw();
  }, {id: 'more'});
  const about = h('p', {class: 'hint'});
  const tables = h('div', {class: 'columns intervals'});
  const panel = new Panel('coefficients', 'Coefficients', HINT,
    h('div', {class: 'controls'}, field('What is known of the citer', heads), more), about, tables);

  function draw() {
    if (!loaded) return;
    const [model, list] = loaded;
    const head = model.heads.find((one) => one.knows === knows) ?? model.heads[0];
    patch(heads, model.heads.map((one) => new Option(one.knows.replaceAll('+', ' + '), one.knows)));
    heads.value = head.knows;
    patch(about, `The “${model.settings.model}” model in ${model.settings.mode} mode. `,
      head.citations > 0 && `These were learned from ${counted(head.citations, 'citation')}.`);

    const sorted = [...head.coefficients].sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
    const ofTopics = sorted.filter(({name}) => /^topic_\d+$/.test(name));
    const others = sorted.filter((one) => !ofTopics.includes(one));
    const rows = all ? undefined : ROWS_AT_FIRST;
    more.hidden = Math.max(ofTopics.length, others.length) <= ROWS_AT_FIRST;
    more.textContent = all ? 'Show fewer' : `Show all ${sorted.length}`;
    patch(tables,
      intervalTable('Feature', others.slice(0, rows), (name) => name.replaceAll('_', ' ')),
      ofTopics.length > 0 && intervalTable('Shared topic', ofTopics.slice(0, rows), (name) =>
        topicLink(list, Number(name.slice('topic_'.length)))));
  }

  feed(signal, panel, {
    version: modelVersion,
    load: (status) => Promise.all([call('GetModel', {}, signal), topicList(status)]),
    show(answers) {
      loaded = answers;
      draw();
    },
  });
  return panel.element;
}
