/** Prints as JSON what Khronos's validator finds in the binary glTF on standard input. */

import { readFileSync } from "node:fs";

import { validateBytes } from "gltf-validator";

const report = await validateBytes(new Uint8Array(readFileSync(0)));
console.log(JSON.stringify(report.issues));
