/* The lattice of random gradients behind Perlin and simplex noise, after Ken Perlin.
 *
 * Stateless. All of it vectorises, with the same bits at every width.
 */
#pragma once

#include <math.h>
#include <string.h>

#include "terrain/random.h"

/* A lattice line's key is its number times one of these, so the next line's is one addition away.
 */
#define LATTICE_COLUMN_STEP 0x9e3779b1U
#define LATTICE_ROW_STEP 0x85ebca77U

/* A coordinate split into its cell and the distance into that cell, from 0 to 1. */
struct place {
    uint32_t cell;
    double offset;
};

/* Adding 1.5·2^52 rounds a double to a whole number and leaves that number in its low bits. Unlike
 * floor() and a cast, this needs no instruction that the narrower levels lack. The lattice is
 * thereby moved by half a cell, which does no harm. */
SIMD_INLINE struct place lattice_place(double coordinate) {
    double rounded = coordinate + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (struct place){(uint32_t)bits, coordinate - (rounded - 0x1.8p52) + 0.5};
}

struct gradient {
    float x, y;
};

/* Gradients point every way and vary in length, not just along the axes and diagonals. Each part
 * reaches 2^31: scaling them down is left to the octave's amplitude. */
SIMD_INLINE struct gradient lattice_gradient(uint32_t bits) {
    return (struct gradient){(float)(int32_t)bits, (float)(int32_t)(bits << 16)};
}

/* Perlin's quintic blend, for floats and doubles alike. It leaves no creases at cell edges. */
#define LATTICE_BLEND(t) ((t) * (t) * (t) * ((t) * ((t)*6 - 15) + 10))
