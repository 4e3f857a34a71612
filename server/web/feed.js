// Keeps a panel up to date, with one call at a time.

import {ApiError, hasCode, watch} from './api.js';
import {connection, onStatus} from './connection.js';

/** @typedef {import('./panel.js').Panel} Panel */

const RETRY_MS = 2000;
const REDRAW_MS = 500;
// A slow call is followed by a rest this many times as long.
const REST_FACTOR = 10;

/** The least time between calls that read every paper. */
export const COSTLY_MS = 10000;

/**
 * Changes with every event.
 * @param {v1.Status} status
 */
export const libraryVersion = (status) => `${status.sequence} ${modelVersion(status)}`;

/**
 * Changes when the coefficients or the topics do.
 * @param {v1.Status} status
 */
export const modelVersion = (status) =>
  `${status.updates} ${status.refreshes} ${status.topics} ${status.papers > 0}`;

/**
 * The status, if calls should be made now. Otherwise the panel is told what it waits for.
 * @param {Panel} panel
 */
function usableStatus(panel) {
  panel.setOffline(connection.state === 'offline');
  return connection.state === 'online' && !document.hidden ? connection.status : undefined;
}

/**
 * Shows a failure, and says whether the same call may yet succeed.
 * @param {Panel} panel
 * @param {unknown} error
 */
function report(panel, error) {
  if (!(error instanceof ApiError)) throw error;
  const passing =
    hasCode(error, 'UNREACHABLE', 'UNAVAILABLE', 'UNAUTHENTICATED', 'RESOURCE_EXHAUSTED');
  if (passing) panel.delay(error.message);
  else panel.fail(error.message);
  return passing;
}

/**
 * Loads and shows now, and again when `version` has changed and `restMs` have passed.
 * @template T
 * @param {AbortSignal} signal Ends it.
 * @param {Panel} panel
 * @param {{load: (status: v1.Status) => Promise<T>, show: (data: T, status: v1.Status) => void,
 *     version?: (status: v1.Status) => string, restMs?: number}} source
 * @returns {() => void} Says that the question has changed: an answer on its way is dropped.
 */
export function feed(signal, panel, {load, show, version = libraryVersion, restMs = 3000}) {
  let busy = false;
  let changed = true;
  let shown = '';
  let restUntil = 0;

  async function step() {
    const status = usableStatus(panel);
    if (!status || busy || signal.aborted) return;
    const wanted = `${connection.epoch} ${version(status)}`;
    const start = performance.now();
    if (!changed && (wanted === shown || start < restUntil)) return;
    busy = true;
    changed = false;
    shown = wanted;
    try {
      const data = await load(status);
      const end = performance.now();
      restUntil = end + Math.max(restMs, REST_FACTOR * (end - start));
      if (!changed && !signal.aborted) {
        panel.ready();
        show(data, status);
      }
    } catch (error) {
      restUntil = performance.now() + RETRY_MS;
      if (!changed && report(panel, error)) shown = '';
    } finally {
      busy = false;
    }
    if (changed) step();
  }

  onStatus(step, signal);
  return () => {
    changed = true;
    panel.wait();
    step();
  };
}

/**
 * Keeps a Watch open while the tab is visible and `query` gives one.
 * @param {AbortSignal} signal Ends it.
 * @param {Panel} panel
 * @param {() => v1.Query | undefined} query
 * @param {(ranking: v1.Ranking) => void} show
 * @returns {() => void} Says that the query has changed.
 */
export function stream(signal, panel, query, show) {
  /** @type {AbortController | undefined} */
  let open;
  let refusedAt = '';
  let redraw = 0;

  function close() {
    open?.abort();
    open = undefined;
    clearTimeout(redraw);
  }

  async function step() {
    const status = usableStatus(panel);
    const wanted = query();
    if (!status || !wanted || signal.aborted) return close();
    if (open || refusedAt === libraryVersion(status)) return;
    const mine = open = new AbortController();
    let drawnAt = -Infinity;
    try {
      await watch(wanted, mine, (ranking) => {
        if (open !== mine) return;
        // Rankings can come faster than anyone reads.
        clearTimeout(redraw);
        redraw = setTimeout(() => {
          drawnAt = performance.now();
          panel.ready();
          show(ranking);
        }, Math.max(0, drawnAt + REDRAW_MS - performance.now()));
      });
    } catch (error) {
      if (open !== mine) return;
      close();
      if (!report(panel, error)) refusedAt = libraryVersion(status);
    }
  }

  signal.addEventListener('abort', close);
  onStatus(step, signal);
  return () => {
    close();
    refusedAt = '';
    if (query()) panel.wait();
    step();
  };
}

/**
 * Runs the action once the calls have paused, unless the view has been left.
 * @param {AbortSignal} signal
 * @param {() => void} action
 */
export function debounced(signal, action, pauseMs = 350) {
  let timer = 0;
  signal.addEventListener('abort', () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, pauseMs);
  };
}
