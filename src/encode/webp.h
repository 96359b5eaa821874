/* WebP, by libwebp. It cannot be made in strips, so its one strip is the whole picture. Stateless.
 */
#pragma once

#include "base/blob.h"
#include "base/scratch.h"
#include "encode/layout.h"

bool webp_compress(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                   struct blob **out);
