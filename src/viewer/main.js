/** Starts the viewer once the server answers, or says why it cannot start. */
import { asProblem, fetchCatalog, Problem } from "./api.js";
import { outageWords, showNotice } from "./notice.js";
import { RETRY_DELAY } from "./store.js";
import { Viewer } from "./viewer.js";

async function awaitCatalog() {
  for (;;) {
    const catalog = await fetchCatalog().catch(asProblem);
    if (!(catalog instanceof Problem)) return catalog;
    showNotice([outageWords(catalog)]);
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
  }
}

async function start() {
  try {
    return new Viewer(await awaitCatalog());
  } catch (error) {
    if (error instanceof Error) showNotice([`The viewer cannot start. ${error.message}`]);
    throw error;
  }
}

export const viewer = await start();
