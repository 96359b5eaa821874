/** The message over the maps, and the API's problems put in a viewer's words. */
import { find } from "./dom.js";
import { capitalised, spoken } from "./text.js";

/** @import { Problem } from "./api.js" */

/**
 * A problem as a sentence, with parameters by their labels. Text in quotes is the user's own.
 * @param {Problem} problem
 */
export function wordsFor({ message }) {
  const plain = message
    .replace(/^guide\[(\d+)\]:/, (_, index) => `stroke ${Number(index) + 1} of the painting:`)
    .replace(/".*"|\b[a-z]+(_[a-z]+)+\b/g, (part) => (part[0] === '"' ? part : spoken(part)));
  return capitalised(/[.?]$/.test(plain) ? plain : `${plain}.`);
}

/** @param {Problem} outage */
export function outageWords(outage) {
  return `${wordsFor(outage)} Trying again…`;
}

/**
 * @param {string[]} sentences
 * @param {boolean} [canDismiss]
 */
export function showNotice(sentences, canDismiss = false) {
  const [notice, text] = [find("#notice", HTMLElement), sentences.join(" ")];
  // A screen reader says it again whenever it is written.
  if (notice.textContent !== text) notice.textContent = text;
  find("#dismiss", HTMLElement).hidden = !canDismiss;
}
