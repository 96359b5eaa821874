/** Starts the viewer, or says why it cannot: no server, or no WebGL. */
import { fetchCatalog } from "./api.js";
import { notify, Viewer } from "./viewer.js";

async function start() {
  try {
    return new Viewer(await fetchCatalog());
  } catch (error) {
    if (error instanceof Error) notify(error);
    throw error;
  }
}

export const viewer = await start();
