/** Prints as JSON what the pmtiles package reads in a file: read-pmtiles.js FILE Z/X/Y... */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { PMTiles } from "pmtiles";

const [name, ...addresses] = process.argv.slice(2);
const bytes = new Uint8Array(readFileSync(name));
const archive = new PMTiles({
  getKey: () => name,
  getBytes: async (offset, length) => ({ data: bytes.slice(offset, offset + length).buffer }),
});
const digests = {};
for (const address of addresses) {
  const tile = await archive.getZxy(...address.split("/").map(Number));
  const hash = tile && createHash("sha256").update(Buffer.from(tile.data));
  digests[address] = hash?.digest("hex") ?? null;
}
const [header, metadata] = [await archive.getHeader(), await archive.getMetadata()];
console.log(JSON.stringify({ header, metadata, digests }));
