// Calls the server, with the token if there is one.

const TOKEN_KEY = 'citecast.token';
const CALL_TIMEOUT_MS = 60000;
// Three of the stream's heartbeats.
const SILENCE_MS = 30000;

/** A refusal by the server, or a failure to reach it. */
export class ApiError extends Error {
  /** @param {{code: string, message: string}} error A gRPC code's name, or UNREACHABLE. */
  constructor({code, message}) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

export function token() {
  return sessionStorage.getItem(TOKEN_KEY) ?? '';
}

/** @param {string} value Empty to forget it. */
export function setToken(value) {
  if (value) sessionStorage.setItem(TOKEN_KEY, value);
  else sessionStorage.removeItem(TOKEN_KEY);
}

/**
 * A cut connection, a timeout and a proxy's error page all come to this.
 * @returns {never}
 */
function unreachable() {
  throw new ApiError({code: 'UNREACHABLE', message: 'The server does not answer.'});
}

/** @param {string} method @param {object} request @param {AbortSignal} signal */
async function post(method, request, signal) {
  const headers = new Headers({'Content-Type': 'application/json'});
  if (token()) headers.set('Authorization', `Bearer ${token()}`);
  const body = JSON.stringify(request);
  const response = await fetch(`v1/${method}`, {method: 'POST', headers, body, signal})
    .catch(unreachable);
  if (response.ok) return response;
  throw new ApiError((await response.json().catch(unreachable)).error ?? unreachable());
}

/**
 * @template {keyof v1.Methods} M
 * @param {M} method
 * @param {v1.Methods[M][0]} request
 * @param {AbortSignal} [signal] Gives up the call, and frees its connection.
 * @returns {Promise<v1.Methods[M][1]>}
 */
export async function call(method, request, signal, timeoutMs = CALL_TIMEOUT_MS) {
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    return await (await post(method, request, stop.signal)).json().catch(unreachable);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

/**
 * Follows a ranking. It ends only by throwing, also when `stop` is aborted.
 * @param {v1.Query} query
 * @param {AbortController} stop
 * @param {(ranking: v1.Ranking) => void} receive
 */
export async function watch(query, stop, receive) {
  let watchdog = setTimeout(() => stop.abort(), SILENCE_MS);
  try {
    const body = (await post('Watch', {query}, stop.signal)).body ?? unreachable();
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let partial = ''; ;) {
      const {value} = await reader.read().catch(unreachable);
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stop.abort(), SILENCE_MS);
      const lines = (partial + (value ?? unreachable())).split('\n');
      partial = lines.pop() ?? '';
      for (const line of lines.filter((text) => text.startsWith('data:'))) {
        const message = JSON.parse(line.slice('data:'.length));
        if (message.error) throw new ApiError(message.error);
        receive(message.ranking);
      }
    }
  } finally {
    clearTimeout(watchdog);
  }
}
