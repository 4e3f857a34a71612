// Model: how well it predicts, and how it is learning.

import {call} from './api.js';
import {coefficientsPanel} from './coefficients.js';
import {h, patch} from './dom.js';
import {feed, modelVersion} from './feed.js';
import {day, integer, percent, precise, sentence} from './format.js';
import {Panel} from './panel.js';
import {remember, setTitle} from './router.js';
import {timeChart} from './time_chart.js';
import {field, heading, stat} from './widgets.js';

/** @type {{key: keyof v1.Accuracy, name: string, format: (value: number) => string}[]} */
const MEASURES = [
  {key: 'recall_at_20', name: 'Citations foreseen in the top 20', format: percent},
  {key: 'recall_at_100', name: 'Citations foreseen in the top 100', format: percent},
  {key: 'log_likelihood', name: 'Log-likelihood', format: precise},
];
const NO_UPDATES = 'No update has run yet.';

/** @param {v1.Status} status */
function progress({pending_citations: pending, q, updating}) {
  return stat('Citations toward the next update',
    updating ? 'Updating…' : `${integer(pending)} of ${integer(q)}`,
    h('progress', {'value': `${pending}`, 'max': `${q}`, 'aria-label': 'Toward the next update'}));
}

/** @param {v1.Status} status */
function recentAccuracy({scorecard}) {
  const {model, recent_popularity: baseline} = scorecard ?? {};
  if (!model?.citations || !baseline) return [];
  return MEASURES.slice(0, 2).map(({key, name, format}) => stat(name, format(model[key]),
    h('small', {}, `Baseline ${format(baseline[key])}`)));
}

/** @param {AbortSignal} signal */
function summaryPanel(signal) {
  const panel = new Panel('summary', '', '');
  feed(signal, panel, {
    version: (status) => JSON.stringify(status),
    restMs: 0,
    load: async (status) => status,
    show: (status) => patch(panel.body,
      h('dl', {class: 'stats spread'},
        recentAccuracy(status), stat('Updates', integer(status.updates)), progress(status)),
      Boolean(status.scorecard?.model?.citations) && h('p', {class: 'hint'},
        'Accuracy is over the last ten updates, in rankings made for each citing paper.'),
      status.last_update_error && h('p', {class: 'problem'},
        sentence(`The last update failed: ${status.last_update_error}`)),
      status.read_only_reason && h('p', {class: 'problem'},
        sentence(`The server takes no writes: ${status.read_only_reason}`))),
  });
  return panel.element;
}

/** @param {AbortSignal} signal @param {HTMLSelectElement} measure */
function updatePanels(signal, measure) {
  const scores = timeChart(signal, 'line');
  const accuracy = new Panel('accuracy', 'Accuracy over time',
    'Each batch of citations is predicted before it is learned from. ' +
      'The baseline ranks by citations in the last 180 days.',
    field('Measure', measure), scores.element);
  const seconds = timeChart(signal, 'bar');
  const times =
    new Panel('times', 'Update times', 'How long each took, by its number.', seconds.element);
  times.element.hidden = true;
  /** @type {v1.Update[]} */
  let updates = [];

  function drawAccuracy() {
    const {key, name, format} = MEASURES[measure.selectedIndex];
    const scored = updates.filter(({scorecard}) => scorecard?.model?.citations);
    if (scored.length === 0) {
      return accuracy.empty(updates.length > 0 ? 'No update has been scored yet.' : NO_UPDATES);
    }
    /** @param {keyof v1.Scorecard} who */
    const values = (who) => scored.map(({scorecard}) => scorecard?.[who]?.[key] ?? NaN);
    scores.draw({title: name, axis: 'Library date', format,
      labels: scored.map((update) => day(update.library_time)),
      series: [
        {name: 'Model', values: values('model')},
        {name: 'Baseline', values: values('recent_popularity'), muted: true}]});
  }

  measure.addEventListener('change', drawAccuracy);
  feed(signal, accuracy, {
    version: modelVersion,
    load: () => call('ListUpdates', {limit: 200}, signal),
    show(answer) {
      updates = answer.updates;
      drawAccuracy();
      times.element.hidden = false;
      if (updates.length === 0) return times.empty(NO_UPDATES);
      times.ready();
      seconds.draw({title: 'Seconds for each update', axis: 'Update',
        format: (value) => `${precise(value)} s`,
        labels: updates.map(({number, error}) => `${number}${error && ' (failed)'}`),
        series: [{name: 'Time', values: updates.map((update) => update.seconds)}]});
    },
  });
  return [accuracy.element, times.element];
}

/** @param {URLSearchParams} params @param {AbortSignal} signal */
export function modelView(params, signal) {
  setTitle('Model');
  const choices = {measure: params.get('measure') ?? '', head: params.get('head') ?? ''};
  const measure = h('select', {id: 'measure', change() {
    remember(Object.assign(choices, {measure: measure.value}));
  }}, MEASURES.map(({key, name}) => new Option(name, key, false, key === choices.measure)));
  return [
    heading('The model', 'How many real citations it foresaw, and what it has learned.'),
    summaryPanel(signal),
    h('div', {class: 'columns wide-first even'}, updatePanels(signal, measure)),
    coefficientsPanel(signal, choices.head, (head) => remember(Object.assign(choices, {head}))),
  ];
}
