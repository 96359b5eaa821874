// The server puts MapLibre's module beside the viewer's own. This gives that import its types.
export * from "maplibre-gl";
