// Prints Y: the CPU seconds that libnoise takes for 256² samples of 8-octave Perlin noise at its
// best quality. In C++ because libnoise is.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <libnoise/noise.h>

int main() {
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(8);
    perlin.SetNoiseQuality(noise::QUALITY_BEST);
    double best = 1e9;
    volatile double sink = 0;
    for (int round = 0; round < 15; round++) {
        std::clock_t start = std::clock();
        for (int y = 0; y < 256; y++)
            for (int x = 0; x < 256; x++)
                sink = perlin.GetValue(round + (x + 0.5) / 256, (y + 0.5) / 256, 0.5);
        best = std::min(best, double(std::clock() - start) / CLOCKS_PER_SEC);
    }
    (void)sink;
    std::printf("%.9f\n", best);
}
