/* What a format of lines and polygons provides. Stateless. */
#pragma once

#include "base/blob.h"
#include "base/error.h"
#include "base/features.h"
#include "base/scratch.h"

/* Appends a whole file. */
typedef bool features_writer(const struct features *features, struct scratch *scratch,
                             struct blob **out, struct error *error);
