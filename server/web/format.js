// Numbers and dates as text. JSON may give a figure as "NaN" or "Infinity", which shows as a dash.

/** @param {Intl.NumberFormatOptions} options @returns {(value: number) => string} */
function formatter(options) {
  const format = new Intl.NumberFormat('en', options);
  return (value) => Number.isFinite(value) ? format.format(value).replace('-', '−') : '–';
}

export const integer = formatter({maximumFractionDigits: 0});
export const decimal = formatter({minimumFractionDigits: 1, maximumFractionDigits: 1});
export const precise = formatter({maximumSignificantDigits: 3});
export const signed = formatter(
  {minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: 'exceptZero'});
export const percent = formatter(
  {style: 'percent', minimumFractionDigits: 1, maximumFractionDigits: 1});
/** For shares that may be tiny. */
export const chance = formatter(
  {style: 'percent', minimumSignificantDigits: 2, maximumSignificantDigits: 2});

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${integer(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {Intl.DateTimeFormatOptions} options @returns {(time?: v1.Time) => string} */
function dateFormatter(options) {
  const format = new Intl.DateTimeFormat('en-GB', {...options, timeZone: 'UTC'});
  return (time) => time ? format.format(new Date(time)) : '';
}

export const day = dateFormatter({day: 'numeric', month: 'short', year: 'numeric'});
export const month = dateFormatter({month: 'short', year: 'numeric'});
const year = dateFormatter({year: 'numeric'});

/**
 * Names periods by their years if that tells them apart.
 * @param {v1.Time[]} starts
 */
export function periodNames(starts) {
  const years = starts.map(year);
  return new Set(years).size === years.length ? years : starts.map(month);
}

/** @param {string[]} names @param {number} most */
export function nameList(names, most) {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${integer(more)} more` : '');
}

/**
 * The server's messages start in lower case, and have no full stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith('.') ? '' : '.');
}
