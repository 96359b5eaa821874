/* One source per kernel, several instruction sets, chosen at start-up.
 *
 * A file named *_simd.c is plain C that the Makefile compiles once per level. Each level gives the
 * same bits, because the compiler may neither fuse nor reorder floating-point operations.
 *
 *     typedef void blur_kernel(float *samples);   in the header
 *     SIMD_DECLARE(blur);
 *     void SIMD_DEFINE(blur)(float *samples) {}   in blur_simd.c
 *     SIMD(blur, samples);                        calls it
 *
 * The level is set before any other thread starts, and only read afterwards.
 */
#pragma once

#include <stdbool.h>

enum simd_level { SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 };

/* The widest level that this CPU runs. */
enum simd_level simd_widest(void);

/* Uses `level` from now on, unless this CPU lacks it. */
bool simd_use(enum simd_level level);

enum simd_level simd_level(void);
const char *simd_name(enum simd_level level);

#ifndef SIMD_TARGET
#define SIMD_TARGET baseline
#endif
#define SIMD_PASTE(name, target) name##_##target
#define SIMD_EXPAND(name, target) SIMD_PASTE(name, target)
#define SIMD_DEFINE(name) SIMD_EXPAND(name, SIMD_TARGET)
#define SIMD_DECLARE(name) name##_kernel name##_baseline, name##_avx2, name##_avx512

#ifdef __x86_64__
#define SIMD(name, ...)                                                                            \
    ((name##_kernel *const[]){name##_baseline, name##_avx2, name##_avx512})[simd_level()](         \
        __VA_ARGS__)
#else
#define SIMD(name, ...) name##_baseline(__VA_ARGS__)
#endif

/* For the helpers of a kernel's inner loop, which vectorises only if they are inlined. */
#define SIMD_INLINE static inline __attribute__((always_inline))
