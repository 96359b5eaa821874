/* The kinds of product, one file each. Each reads its arguments in full, or sets the error.
 *
 * A document is a new JSON reference. NULL with no error set means that memory ran out.
 */
#pragma once

#include "engine/product.h"

/* A tile, a heightmap or an image. */
struct product *single_prepare(const struct policy *policy, const struct route *route,
                               struct args *args, struct error *error);

struct product *points_prepare(const struct policy *policy, struct args *args, struct error *error);

struct product *batch_prepare(const struct policy *policy, const struct route *route,
                              struct args *args, struct error *error);

json_t *tile_json(const struct policy *policy, const struct question *question,
                  struct error *error);
json_t *style_json(const struct policy *policy, const struct question *question,
                   struct error *error);
json_t *catalog(const struct policy *policy);
json_t *openapi(const char *base_url);
