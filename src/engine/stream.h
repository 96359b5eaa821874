/* A stream: a job whose bytes go to one reader as they are joined, at that reader's pace. For
 * engine/ only. It frees itself when its job finishes. */
#pragma once

#include "cache/sizes.h"
#include "engine/delivery.h"

/* On success it will end the delivery. On failure the caller must. */
bool stream_start(struct pool *pool, struct sizes *sizes, const struct plan *plan,
                  struct byte_span wanted, struct delivery *delivery, struct error *error);
