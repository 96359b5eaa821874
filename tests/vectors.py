"""Reads GeoJSON and vector tiles with GDAL."""

from dataclasses import dataclass

import numpy as np
from osgeo import gdal, ogr

gdal.UseExceptions()


@dataclass
class Feature:
    kind: str
    properties: dict
    geometry: ogr.Geometry

    def points(self):
        return np.array(self.geometry.GetPoints())


def read(body, extension, *options):
    name = f"/vsimem/read.{extension}"
    gdal.FileFromMemBuffer(name, body)
    try:
        source = gdal.OpenEx(name, gdal.OF_VECTOR, open_options=list(options))
        return [
            Feature(found.items().get("feature", layer.GetName()), found.items(), part.Clone())
            for layer in map(source.GetLayer, range(source.GetLayerCount()))
            for found in layer
            for part in parts(found.GetGeometryRef())
        ]
    finally:
        gdal.Unlink(name)


def parts(geometry):
    return list(geometry) if geometry.GetGeometryName().startswith("MULTI") else [geometry]


def window_features(daemon, **parameters):
    return read(daemon.get("/v1/features.geojson", **parameters).ok().body, "geojson")


def tile_features(daemon, z, x, y, **parameters):
    """In the tile's own units, with y running north from its bottom, and with its margin."""
    return read(daemon.get(f"/v1/tiles/{z}/{x}/{y}.mvt", **parameters).ok().body, "mvt", "CLIP=NO")


def of_kind(features, kind):
    return [feature for feature in features if feature.kind == kind]


def burn(features, transform, side):
    """Which pixels' centres the polygons cover."""
    raster = gdal.GetDriverByName("MEM").Create("", side, side)
    raster.SetGeoTransform(transform)
    source = ogr.GetDriverByName("Memory").CreateDataSource("")
    layer = source.CreateLayer("")
    for feature in features:
        copy = ogr.Feature(layer.GetLayerDefn())
        copy.SetGeometry(feature.geometry)
        layer.CreateFeature(copy)
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    gdal.RasterizeLayer(raster, [1], layer, burn_values=[1])
    gdal.PopErrorHandler()
    return raster.ReadAsArray() > 0
