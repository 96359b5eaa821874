/** Between the API's names and values, and text for links and for people. */

/**
 * A list is JSON text, as it is in a query.
 * @param {unknown} value
 */
export function asText(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/**
 * Names as the server compares them.
 * @param {string} name
 */
export function plainName(name) {
  return name.trim().toLowerCase().replaceAll("-", "_");
}

/** @param {string} name */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} text */
export function capitalised(text) {
  return text.slice(0, 1).toUpperCase() + text.slice(1);
}

/** @param {string} name */
export function titleOf(name) {
  return capitalised(spoken(name));
}

/**
 * One word for any POSIX shell.
 * @param {string} text
 */
export function shellWord(text) {
  return /^[\w=,.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
