// Builds and updates elements. A string only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {(Child | Child[])[]} Content */

/** @param {Content} content @returns {Node[]} */
function toNodes(content) {
  return content.flat().flatMap((child) =>
    child ? [typeof child === 'string' ? new Text(child) : child] : []);
}

/**
 * An element. A function in `attributes` listens to the event of that name.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | boolean | ((event: Event) => void)>} attributes
 * @param {Content} content
 */
export function h(tag, attributes = {}, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...toNodes(content));
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} nodes */
export function svg(tag, attributes, ...nodes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...nodes);
  return element;
}

/**
 * Siblings by their `data-key`, or else by kind and order.
 * @param {Iterable<Node>} nodes
 */
function byKey(nodes) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return new Map([...nodes].map((node) => {
    const kind = `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ''}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return [`${seen.get(kind)} ${kind}`, node];
  }));
}

/** @param {Node} old @param {Node} model */
function imitate(old, model) {
  if (old instanceof Element && model instanceof Element) {
    for (const name of old.getAttributeNames()) {
      // Whether a <details> is open is the reader's choice.
      if (name !== 'open' && !model.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const {name, value} of model.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    reconcile(old, [...model.childNodes]);
  } else if (old.nodeValue !== model.nodeValue) {
    old.nodeValue = model.nodeValue;
  }
  return old;
}

/** @param {Element} parent @param {Node[]} models */
function reconcile(parent, models) {
  const present = byKey(parent.childNodes);
  const next = [...byKey(models)].map(([key, model]) => {
    const old = present.get(key);
    present.delete(key);
    return old ? imitate(old, model) : model;
  });
  for (const node of present.values()) parent.removeChild(node);
  if (next.every((node, i) => node === parent.childNodes[i])) return;
  // A node that is moved loses the focus, so the others move around that one.
  const held = next.findIndex((node) => node.contains(document.activeElement));
  const anchor = next[held];
  if (anchor instanceof Element) {
    anchor.before(...next.slice(0, held));
    anchor.after(...next.slice(held + 1));
  } else {
    parent.replaceChildren(...next);
  }
}

/**
 * Makes the children look like `content`, in place, so that focus and selection survive. An
 * element keeps its first listeners, which must thus depend on nothing but its row's `data-key`.
 * If the row with the focus goes, the focus passes to the row in its place.
 * @param {HTMLElement} parent
 * @param {Content} content
 */
export function patch(parent, ...content) {
  const rows = () => [...parent.querySelectorAll('[data-key]')];
  const focused = document.activeElement;
  const place = rows().findIndex((row) => row.contains(focused));
  reconcile(parent, toNodes(content));
  if (!focused || focused.isConnected) return;
  const heir = (rows()[place] ?? rows().pop())?.querySelector(focused.tagName) ??
    parent.closest('[tabindex]');
  if (heir instanceof HTMLElement) heir.focus({preventScroll: true});
}
