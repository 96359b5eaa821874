/* The phases that come before any byte: they close what a product's requests left open.
 *
 * The first centres each window that names a landmark. The second measures each `range=fit`.
 */
#pragma once

#include "engine/product.h"

extern const struct phase survey_locate, survey_measure;
