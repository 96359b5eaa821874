/* The shape of a raster file, and the strips of rows that it is made in. Plain values. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* How one sample is stored. */
struct sample_type {
    int channels, bits; /* of 32 bits, it is a float */
};

static inline size_t sample_size(struct sample_type type) {
    return (size_t)(type.channels * type.bits / 8);
}

enum { BANDS_MAX = 16, QUALITY_LOSSLESS = 100 };

struct layout {
    int width, height;
    struct sample_type sample;
    int bands;
    const char *band_names[BANDS_MAX], *band_units[BANDS_MAX]; /* plain words; NULL for a picture */
    int quality; /* for a format that can lose detail */
    /* For a format that `has_note`: ASCII, and the bytes to keep for it, which are more. */
    const char *note;
    size_t note_room;
    /* The north-west sample in map metres, with northing up, and the step between samples. */
    double easting, northing, spacing;
};

/* Adler-32 of what a compressed format has deflated. */
struct checksum {
    uint32_t value;
    size_t length;
};

struct strip {
    const unsigned char *bytes; /* packed samples */
    int first_row, rows;
    struct checksum checksum; /* set by the format */
};
