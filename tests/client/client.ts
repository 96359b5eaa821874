// A user's program, on types generated from /v1/openapi.json. Its argument is the daemon's address.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

declare const process: { argv: string[] };
const client = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>(reply: { data?: T; error?: { detail: string } }): T {
  if (reply.data === undefined) throw new Error(reply.error?.detail);
  return reply.data;
}

const points = [[0, 0], [10, 20]];
const byGet = await client.GET("/v1/point", {
  params: { query: { seed: "7", points: JSON.stringify(points), layer: "elevation,slope" } },
});
const byPost = await client.POST("/v1/point", {
  body: { seed: 7, points, layer: ["elevation", "slope"] },
});
const slopes: (number | undefined)[][] = [byGet, byPost].map((reply) =>
  ok(reply).points.map((point) => point.slope),
);

const heightmap = await client.POST("/v1/heightmap.r16", {
  body: { width: 4, center: [5, 5], range: "fit", octaves: "auto" },
  parseAs: "arrayBuffer",
});
const tile = await client.GET("/v1/tiles/{z}/{x}/{y}@2x.png", {
  params: { path: { z: 1, x: -1, y: 0 }, query: { encoding: "terrarium" } },
  parseAs: "blob",
});
const batch = await client.POST("/v1/batch.zip", {
  body: { defaults: { seed: 7 }, requests: [{ path: "/v1/heightmap", width: 4, columns: 2 }] },
  parseAs: "blob",
});

const refusal = await client.GET("/v1/heightmap", { params: { query: { width: 0 } } });
const texts: (string | undefined)[] = [
  ok(tile).type,
  ok(batch).type,
  ok(await client.GET("/v1/catalog")).formats.tif.media_type,
  ok(await client.GET("/v1/tile.json")).tilejson,
  ok(await client.GET("/v1/style.json")).sources.terrain.encoding,
  ok(await client.GET("/healthz")).status,
  refusal.error?.parameter,
];
console.log(JSON.stringify({ slopes, bytes: ok(heightmap).byteLength, texts }));

export async function mistakes() {
  // @ts-expect-error: there is no such algorithm
  await client.POST("/v1/heightmap", { body: { algorithm: "voronoi" } });
  // @ts-expect-error: the client could not put this in a query
  await client.GET("/v1/point", { params: { query: { points } } });
  // @ts-expect-error: it would repeat the name
  await client.GET("/v1/point", { params: { query: { layer: ["elevation", "slope"] } } });
  // @ts-expect-error: there is no such member
  return ok(byGet).points[0].height;
}
