// Paper: one paper's facts, citations and forecast.

import {call} from './api.js';
import {h, patch} from './dom.js';
import {loadDraft, saveDraft} from './draft_store.js';
import {COSTLY_MS, feed} from './feed.js';
import {getPaper} from './find.js';
import {chance, counted, day, decimal, integer, nameList, periodNames} from './format.js';
import {Panel} from './panel.js';
import {paperTopicPanels} from './paper_topics.js';
import {setTitle} from './router.js';
import {searchForm} from './search_view.js';
import {timeChart} from './time_chart.js';
import {button, facts, stat} from './widgets.js';

/** @param {AbortSignal} signal @param {string} id */
function citationsPanel(signal, id) {
  const chart = timeChart(signal, 'bar');
  const panel = new Panel('citations', 'Citations over time',
    'By the date of the citing paper. The last period is still under way.', chart.element);
  feed(signal, panel, {
    load: () => call('GetCitationCounts', {id}, signal),
    show({periods, citations}) {
      if (!citations.some(Boolean)) return panel.empty('Nothing in the library cites it yet.');
      chart.draw({title: 'Citations in each period', axis: 'From', labels: periodNames(periods),
        series: [{name: 'Citations', values: citations}], format: integer, whole: true});
    },
  });
  return panel.element;
}

/** @param {AbortSignal} signal @param {string} id */
function forecastPanel(signal, id) {
  const panel = new Panel('forecast', 'Forecast', '');
  /** @param {number} value */
  const share = (value) => value > 0 && h('small', {}, `${chance(value)} of all citations`);
  feed(signal, panel, {
    restMs: COSTLY_MS,
    load: () => call('Forecast', {ids: [id]}, signal),
    show: ({papers: [paper], days, rate}) => patch(panel.body,
      h('dl', {class: 'stats stacked'},
        stat(`Citations expected in the next ${days} days`, decimal(paper.expected),
          share(paper.expected_share)),
        stat(`Citations in the last ${days} days`, integer(paper.previous),
          share(paper.previous_share))),
      h('p', {class: 'hint'}, `If the library goes on at ${decimal(rate)} citations a day.`)),
  });
  return panel.element;
}

/** @param {string} id */
function draftButton(id) {
  const cited = () => loadDraft().references.includes(id);
  const label = () => cited() ? 'Remove from my draft' : 'Cite in my draft';
  const element = button(label(), () => {
    const draft = loadDraft();
    draft.references =
      cited() ? draft.references.filter((other) => other !== id) : [...draft.references, id];
    saveDraft(draft);
    patch(element, label());
  }, {id: 'cite'});
  return element;
}

/** @param {v1.PaperReport} report */
function describe({paper, links, waiting_references: waiting}) {
  return [
    h('h1', {}, paper.title || paper.id),
    h('p', {class: 'authors'}, nameList(paper.authors, 20)),
    facts(paper.title && paper.id, paper.aliases.slice(0, 3), day(paper.time),
      counted(links.in_degree, 'citation'),
      counted(paper.references.length + waiting.length, 'reference')),
    h('p', {class: 'abstract'}, paper.abstract),
    draftButton(paper.id),
  ];
}

/** @param {URLSearchParams} params @param {AbortSignal} signal */
export function paperView(params, signal) {
  const id = params.get('id') ?? '';
  setTitle(id);
  const panel = new Panel('paper', '', '');
  const details = h('div', {class: 'columns wide-first even'});
  feed(signal, panel, {
    load: () => getPaper(id, signal),
    show(report) {
      details.hidden = !report;
      if (!report) return panel.empty(`The library has no paper with the id “${id}”.`);
      setTitle(report.paper.title || report.paper.id);
      patch(panel.body, describe(report));
      if (details.hasChildNodes()) return;
      details.append(
        citationsPanel(signal, id), forecastPanel(signal, id), ...paperTopicPanels(signal, id));
    },
  });
  return [searchForm('', false), panel.element, details];
}
