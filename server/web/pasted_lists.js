// Reads lists of authors and of references, as they are copied from papers.

// An affiliation in brackets, "et al.", or a footnote's mark after a full name.
const NOT_A_NAME =
  / \([^()]*\)|\bet al\b\.?|[*†‡¹²³⁰⁴-⁹]|(?<=[\p{L}.][ .][\p{L}-]{1,30}\p{Ll})\d\d?\b/gu;
const ONE_WORD = /^[^\s.\d\p{Lo}]+$/u;
const SURNAME_WITH_PARTICLES = /^(\p{Ll}+ )+\p{Lu}[^\s.]+$/u;
const INITIALS_OR_SUFFIX = /^((\p{Lu}(\.|\.?[ -]|$))+|[JS]r\.?|III?)$/u;
// Only finds them. The server decides which spellings mean the same paper.
const DOI_OR_ARXIV = /\b(?:10\.\d{4,9}\/\S*\w|\d{4}\.\d{4,5}|[a-z-]{1,16}(?:\.[A-Z]{2})?\/\d{7})/g;
// A DOI may hold a comma or a semicolon, but not before a space or another id.
const BETWEEN_IDS = new RegExp(`[,;](?=\\s|$|${DOI_OR_ARXIV.source})`);

/** @param {string} text @param {RegExp} separator */
function splitList(text, separator) {
  return text.split(separator).map((item) => item.trim()).filter(Boolean);
}

/**
 * A comma parts two names, except within one such as "Curie, M. S." or "Bohr, Niels".
 * @param {string} line
 */
function splitAtCommas(line) {
  const parts = splitList(line, /,/).filter((part) => !/^\d\d?$/.test(part));
  /** @type {string[]} */
  const names = [];
  for (const [i, part] of parts.entries()) {
    const last = names[names.length - 1];
    const continues = last && (INITIALS_OR_SUFFIX.test(part) || (!last.includes(',') &&
      (ONE_WORD.test(last) || SURNAME_WITH_PARTICLES.test(last) ||
        (i === parts.length - 1 && ONE_WORD.test(part)))));
    names.push(continues ? `${names.pop()}, ${part}` : part);
  }
  return names;
}

/** @param {string} text */
export function authorNames(text) {
  return splitList(text.replace(NOT_A_NAME, ''), /[\n;&·]|\sand\s/).flatMap(splitAtCommas);
}

/**
 * A line is a list of ids, or else a reference with a DOI or an arXiv id in it, or else one id.
 * @param {string} text
 */
export function referenceIds(text) {
  return splitList(text, /[\n\t]/).flatMap((line) => {
    const parts = splitList(line, BETWEEN_IDS);
    if (!parts.some((part) => /\s/.test(part))) return parts;
    return line.match(DOI_OR_ARXIV) ?? [line];
  });
}
