// A titled card that is loading, ready, empty or failed.

import {h} from './dom.js';
import {sentence} from './format.js';

const WAITING = 'Waiting for the server…';

export class Panel {
  /**
   * @param {string} id
   * @param {string} title Empty for none.
   * @param {string} hint What the figures mean.
   * @param {import('./dom.js').Content} content Shown while it is ready.
   */
  constructor(id, title, hint, ...content) {
    this.header = h('header', {hidden: !title},
      h('div', {}, title && h('h2', {}, title), hint && h('p', {class: 'hint'}, hint)));
    this.note = h('p', {class: 'note', role: 'status'});
    this.body = h('div', {class: 'body'}, ...content);
    this.element =
      h('section', {id, class: 'card', tabindex: '-1'}, this.header, this.note, this.body);
    this.enter('loading', 'Loading…');
  }

  /** @private @param {string} state @param {string} note */
  enter(state, note) {
    const hidden = state !== 'ready' && state !== 'stale';
    if (hidden && this.body.contains(document.activeElement)) this.element.focus();
    this.body.hidden = hidden;
    this.element.dataset.state = state;
    if (this.note.textContent !== note) this.note.textContent = note;
  }

  ready() {
    this.enter('ready', '');
  }

  /** A new answer is on its way. The old one stays in sight. */
  wait() {
    if (this.body.hidden) this.enter('loading', 'Loading…');
    else this.enter('stale', '');
  }

  /** @param {boolean} offline */
  setOffline(offline) {
    if (this.element.dataset.state !== 'loading') return;
    if (offline) this.enter('loading', WAITING);
    else if (this.note.textContent === WAITING) this.wait();
  }

  /** @param {string} reason Why the answer is late. */
  delay(reason) {
    this.enter(this.body.hidden ? 'loading' : 'stale', `${sentence(reason)} Trying again…`);
  }

  /** @param {string} reason Why there is nothing to show. */
  empty(reason) {
    this.enter('empty', reason);
  }

  /** @param {string} reason */
  fail(reason) {
    this.enter('failed', sentence(reason));
  }
}
