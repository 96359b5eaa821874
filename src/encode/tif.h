/* GeoTIFF: uncompressed float32 in EPSG:3857 metres, and BigTIFF past 4 GiB. Stateless.
 *
 * The directory comes before the samples, which libtiff cannot do in one pass. That lets the file
 * stream, and lets GDAL fetch any rows of it with a Range request.
 */
#pragma once

#include "base/blob.h"
#include "encode/layout.h"

bool tif_header(const struct layout *layout, struct blob **out);
