/* Rivers as lines. One ends where it meets another or has grown by some 40%, and the next starts on
 * that very vertex. Stateless. */
#pragma once

#include "base/features.h"
#include "base/field.h"

/* Adds what lies in the features' window of a field's reaches, which it sorts. They may be NULL. */
void river_lines_trace(struct blob *reaches, struct scratch *scratch, struct features *features);
