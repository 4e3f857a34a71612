// Asks for the token, in place of any view.

import {setToken, token} from './api.js';
import {connection, onStatus, poll} from './connection.js';
import {h, patch} from './dom.js';
import {setTitle} from './router.js';
import {field, form} from './widgets.js';

/** @param {AbortSignal} signal */
export function tokenView(signal) {
  setTitle('Token needed');
  const input = h('input', {id: 'token', type: 'password', required: true, autofocus: true});
  const problem = h('p', {class: 'problem', role: 'alert'});

  function submit() {
    const value = input.value.trim();
    input.value = '';
    // A header can carry nothing else.
    if (!/^[ -~]+$/.test(value)) {
      return patch(problem, 'A token has only ASCII letters, digits and punctuation.');
    }
    patch(problem);
    setToken(value);
    poll();
  }

  onStatus(() => {
    if (connection.state !== 'locked' || !token()) return;
    setToken('');
    patch(problem, 'The server did not accept that token.');
  }, signal);

  return [h('section', {class: 'card narrow'},
    h('h1', {}, 'This server needs a token'),
    h('p', {class: 'hint'},
      'Ask whoever runs it for the read token. It is kept in this tab only, until you close it.'),
    form(submit, field('Token', input), h('button', {class: 'primary'}, 'Continue')),
    problem)];
}
