#include "base/simd.h"

static enum simd_level current = SIMD_BASELINE;

enum simd_level simd_widest(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return SIMD_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return SIMD_AVX2;
#endif
    return SIMD_BASELINE;
}

bool simd_use(enum simd_level level) {
    if (level > simd_widest())
        return false;
    current = level;
    return true;
}

enum simd_level simd_level(void) {
    return current;
}

const char *simd_name(enum simd_level level) {
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return names[level];
}
