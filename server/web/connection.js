// Polls the server's status while the tab is visible. Everything live is paced by it.

import {call, hasCode} from './api.js';

const POLL_MS = 1500;
const TIMEOUT_MS = 10000;

export const connection = {
  /** @type {'connecting' | 'online' | 'offline' | 'locked'} */
  state: 'connecting',
  /** @type {v1.Status | undefined} The last that was read. */
  status: undefined,
  /** Why it is offline. */
  problem: '',
  /** Counts the times it came online: the server may since hold another library. */
  epoch: 0,
};

const events = new EventTarget();
let timer = 0;
let polls = 0;

/**
 * Runs the listener now, after each poll, and when the tab is hidden.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onStatus(listener, signal) {
  events.addEventListener('status', listener, {signal});
  listener();
}

/** @param {v1.Status | Error} answer */
function record(answer) {
  const wasOnline = connection.state === 'online';
  if (!(answer instanceof Error)) {
    if (!wasOnline) ++connection.epoch;
    connection.state = 'online';
    connection.status = answer;
  } else if (!wasOnline || !hasCode(answer, 'RESOURCE_EXHAUSTED')) {
    // A busy server is not taken for gone, or every panel would reload when it answers.
    connection.state = hasCode(answer, 'UNAUTHENTICATED') ? 'locked' : 'offline';
    connection.problem = answer.message;
  }
}

/** Polls at once, and from then on. */
export async function poll() {
  clearTimeout(timer);
  const mine = ++polls;
  if (!document.hidden) {
    const answer = await call('GetStatus', {}, undefined, TIMEOUT_MS)
      .catch((/** @type {Error} */ error) => error);
    if (mine !== polls) return;
    record(answer);
    timer = setTimeout(poll, POLL_MS);
  }
  events.dispatchEvent(new Event('status'));
}

document.addEventListener('visibilitychange', poll);
