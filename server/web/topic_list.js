// The topics and their names, fetched once for all views.

import {call} from './api.js';
import {connection} from './connection.js';
import {h} from './dom.js';

export const NO_TOPICS =
  'The library has no topics yet. They are fitted once 200 papers have a title or an abstract.';

/** @type {{fit: string, sequence: string, list: Promise<v1.TopicList>} | undefined} */
let cached;

/**
 * Changes when the topics' words may have.
 * @param {v1.Status} status
 */
export const topicsVersion = (status) => `${status.topics} ${status.refreshes}`;

/**
 * @param {v1.Status} status
 * @param {{current?: boolean}} options Whether shares and papers matter, and not just words.
 * @returns {Promise<v1.TopicList>}
 */
export async function topicList(status, {current = false} = {}) {
  if (status.topics === 0) return {topics: [], periods: []};
  const fit = `${connection.epoch} ${topicsVersion(status)}`;
  if (cached?.fit !== fit || (current && cached.sequence !== status.sequence)) {
    const list = call('ListTopics', {words: 12, papers: 8});
    cached = {fit, sequence: status.sequence, list};
    list.catch(() => cached = undefined);
  }
  return cached.list;
}

/** @param {v1.TopicList} list @param {number} number */
export function topicName(list, number) {
  return list.topics[number]?.words.slice(0, 3).join(', ') || `Topic ${number}`;
}

/** @param {v1.TopicList} list @param {number} number */
export function topicLink(list, number) {
  return h('a', {href: `topics?topic=${number}`}, topicName(list, number));
}
