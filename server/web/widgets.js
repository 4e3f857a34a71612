// The small parts that views share.

import {h, svg} from './dom.js';
import {counted, month} from './format.js';

/** @typedef {import('./dom.js').Child} Child */
/** @typedef {import('./dom.js').Content} Content */

export const NO_PAPERS = 'The library has no papers yet.';

/** @param {string} title @param {string} lead */
export function heading(title, lead) {
  return h('header', {class: 'heading'}, h('h1', {}, title), h('p', {}, lead));
}

/** @param {string} label @param {HTMLElement} control @param {Content} more */
export function field(label, control, ...more) {
  return h('div', {class: 'field'}, h('label', {for: control.id}, label), control, ...more);
}

/** @param {string} label @param {() => void} click @param {Record<string, string>} attributes */
export function button(label, click, attributes = {}) {
  return h('button', {type: 'button', click, ...attributes}, label);
}

/** @param {() => void} action @param {Content} content */
export function form(action, ...content) {
  return h('form', {class: 'controls', submit(event) {
    event.preventDefault();
    action();
  }}, ...content);
}

/** @param {string} id */
export function paperUrl(id) {
  return `paper?${new URLSearchParams({id})}`;
}

/** @param {v1.Named} paper */
export function paperLink({id, title}) {
  return h('a', {class: 'paper', href: paperUrl(id)}, title || id);
}

/**
 * A line of facts.
 * @param {Content} items
 */
export function facts(...items) {
  return h('p', {class: 'facts'}, items.flat().map((item) => item && h('span', {}, item)));
}

/**
 * A list item: a paper, what is known of it, and `aside` at its right.
 * @param {v1.Named & {time?: v1.Time, citations?: number}} paper
 * @param {{more?: Child[], aside?: Child, below?: Child[]}} parts
 */
export function paperRow(paper, {more = [], aside, below = []} = {}) {
  const {id, title, time, citations} = paper;
  return h('li', {'data-key': id},
    h('div', {class: 'about'}, paperLink(paper),
      facts(title && id, month(time), citations !== undefined && counted(citations, 'citation'),
        more),
      below),
    aside);
}

/**
 * A bar that repeats a figure beside it.
 * @param {number} fraction
 */
export function bar(fraction) {
  return svg('svg', {'class': 'bar', 'aria-hidden': 'true'},
    svg('rect', {width: `${100 * Math.max(0, fraction || 0)}%`, height: '100%', rx: 2}));
}

/**
 * A row's figure.
 * @param {string} text
 * @param {Content} more
 */
export function figure(text, ...more) {
  return h('div', {class: 'figure'}, h('strong', {}, text), ...more);
}

/**
 * A headline figure, for a <dl>.
 * @param {string} label
 * @param {string} value
 * @param {Child} [more]
 */
export function stat(label, value, more) {
  return h('div', {}, h('dt', {}, label), h('dd', {}, h('strong', {}, value), more));
}

/** @param {string[]} columns @param {Child[][]} rows The first cell of each names it. */
export function table(columns, rows) {
  return h('table', {},
    h('thead', {}, h('tr', {}, columns.map((name) => h('th', {scope: 'col'}, name)))),
    h('tbody', {}, rows.map(([name, ...cells]) =>
      h('tr', {}, h('th', {scope: 'row'}, name), cells.map((cell) => h('td', {}, cell))))));
}

/**
 * A chart's figures, on request.
 * @param {HTMLElement} figures
 */
export function asTable(figures) {
  return h('details', {}, h('summary', {}, 'Show as a table'), figures);
}
