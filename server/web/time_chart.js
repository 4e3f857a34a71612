// A chart over time, with the same figures as a table.

import {h, patch} from './dom.js';
import {asTable, table} from './widgets.js';

/**
 * @typedef {object} Plot
 * @property {string} title What it shows, for those who cannot see it.
 * @property {string} axis What the labels are.
 * @property {string[]} labels
 * @property {{name: string, values: number[], muted?: boolean}[]} series
 * @property {(value: number) => string} format
 * @property {boolean} [whole] The values are counts.
 */

/** @typedef {'bar' | 'line' | 'stack'} Kind A stack is of shares that sum to 1. */

/** How many the style sheet has. */
export const SERIES_COLORS = 8;

const darkScheme = matchMedia('(prefers-color-scheme: dark)');

/** @param {string} name */
function color(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {Plot['series'][0]} series @param {number} index @param {Kind} kind */
function colorName(series, index, kind) {
  if (!series.muted) return `series-${index}`;
  return kind === 'stack' ? 'series-faint' : 'series-muted';
}

/** @param {Plot} plot @param {Kind} kind */
function toData({labels, series}, kind) {
  const stacked = kind === 'stack';
  return {labels, datasets: series.map((one, i) => ({
    label: one.name,
    data: one.values,
    borderColor: color(stacked ? 'card' : colorName(one, i, kind)),
    backgroundColor: color(colorName(one, i, kind)),
    borderWidth: {bar: 0, stack: 1, line: 2}[kind],
    borderDash: one.muted && !stacked ? [5, 3] : [],
    fill: stacked && (i === 0 ? 'origin' : '-1'),
    pointRadius: stacked || labels.length > 24 ? 0 : 2.5,
    maxBarThickness: 72,
  }))};
}

/** @param {Plot} plot @param {boolean} stacked */
function toOptions({format, whole}, stacked) {
  const text = {color: color('muted'), font: {family: getComputedStyle(document.body).fontFamily}};
  /** @param {{dataset: {label: string}, raw: number}} item */
  const label = (item) => ` ${item.dataset.label}: ${format(item.raw)}`;
  /** @param {number} value */
  const tick = (value) => format(value).replace('.0%', '%');
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: {mode: 'index', intersect: false},
    plugins: {legend: {display: false}, tooltip: {callbacks: {label}}},
    scales: {
      x: {
        grid: {display: false, borderColor: color('line')},
        ticks: {...text, maxRotation: 0, autoSkipPadding: 24},
      },
      y: {
        stacked,
        beginAtZero: true,
        max: stacked ? 1 : undefined,
        grid: {color: color('line'), drawBorder: false},
        ticks: {...text, maxTicksLimit: 6, precision: whole ? 0 : undefined, callback: tick},
      },
    },
  };
}

/**
 * @param {AbortSignal} signal Frees it.
 * @param {Kind} kind
 */
export function timeChart(signal, kind) {
  const canvas = h('canvas', {role: 'img'});
  const legend = h('ul', {class: 'legend'});
  const figures = h('div', {class: 'scroll', tabindex: '0', role: 'group'});
  const element = h('div', {}, h('div', {class: 'chart'}, canvas), legend, asTable(figures));
  /** @type {Chart | undefined} */
  let chart;
  /** @type {Plot | undefined} */
  let drawn;

  /** @param {Plot} plot */
  function draw(plot) {
    drawn = plot;
    const {title, axis, labels, series, format} = plot;
    canvas.setAttribute('aria-label', `${title}. A table follows.`);
    figures.setAttribute('aria-label', title);
    patch(legend, series.length > 1 &&
      series.map((one, i) => h('li', {class: colorName(one, i, kind)}, one.name)));
    patch(figures, table([axis, ...series.map(({name}) => name)],
      labels.map((label, i) => [label, ...series.map(({values}) => format(values[i]))])));
    chart = chart ?? new Chart(canvas, {type: kind === 'bar' ? 'bar' : 'line'});
    chart.data = toData(plot, kind);
    chart.options = toOptions(plot, kind === 'stack');
    chart.update();
  }

  darkScheme.addEventListener('change', () => drawn && draw(drawn), {signal});
  signal.addEventListener('abort', () => chart?.destroy());
  return {element, draw};
}
