// Moves between views without loading the page again.

/**
 * Shows the view at this address.
 * @param {string} url
 * @param {{replace?: boolean}} options
 */
export function go(url, {replace = false} = {}) {
  if (replace || new URL(url, location.href).href === location.href) {
    history.replaceState(null, '', url);
  } else {
    history.replaceState({height: scrollY + innerHeight}, '');
    history.pushState(null, '', url);
    scrollTo(0, 0);
  }
  dispatchEvent(new PopStateEvent('popstate'));
}

/**
 * Records a choice that the view already shows.
 * @param {Record<string, string>} choices
 */
export function remember(choices) {
  const url = new URL(location.href);
  url.search = `${new URLSearchParams(Object.entries(choices).filter(([, value]) => value))}`;
  if (url.href !== location.href) history.pushState(null, '', url);
}

/**
 * The last part of an address's path, so that a proxy may add a prefix.
 * @param {string} path
 */
export function viewName(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Citecast`;
}

document.addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.hash) document.getElementById(link.hash.slice(1))?.focus();
  else go(link.href);
});
