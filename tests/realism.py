"""Figures that tell river-carved ground from noise. docs/erosion.md gives their meaning."""

import numpy as np
from scipy import ndimage

NEIGHBOURS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]

# Fitted to five real elevation grids of 10 to 93 m cells.
GATE = {
    "depressions": (-1, 6),
    "asymmetry": (1.2, np.inf),
    "peaks_per_pit": (1.15, np.inf),
    "concavity": (0.2, 0.55),
    "spectral_slope": (3.5, 5),
    "grid_bias": (-1, 0.05),
}


def fill_hollows(ground):
    """Drains a flood towards the edges, sweeping each way until nothing changes."""
    water = np.full_like(ground, np.inf)
    water[[0, -1]], water[:, [0, -1]] = ground[[0, -1]], ground[:, [0, -1]]
    while True:
        before = water.copy()
        for turns in range(4):
            level, bed = np.rot90(water, turns), np.rot90(ground, turns)
            for row in range(1, len(bed) - 1):
                above = level[row - 1]
                outlet = np.minimum(np.minimum(above[:-2], above[2:]), above[1:-1])
                level[row, 1:-1] = np.clip(outlet, bed[row, 1:-1], level[row, 1:-1])
        if np.array_equal(before, water):
            return water


def steepest_descent(ground):
    """Each cell's slope, and the flat index of its way down (its own at a pit or an edge)."""
    rows, columns = ground.shape
    inner = ground[1:-1, 1:-1]
    slopes = np.array(
        [
            (inner - ground[1 + dy : rows - 1 + dy, 1 + dx : columns - 1 + dx]) / np.hypot(dy, dx)
            for dy, dx in NEIGHBOURS
        ]
    )
    slope = np.pad(slopes.max(axis=0).clip(0), 1)
    steps = np.pad(np.array([dy * columns + dx for dy, dx in NEIGHBOURS])[slopes.argmax(axis=0)], 1)
    return slope, np.arange(ground.size).reshape(ground.shape) + steps * (slope > 0)


def concavity(ground):
    slope, downhill = (array.ravel() for array in steepest_descent(ground))
    area, targets = [1] * ground.size, downhill.tolist()
    for cell in np.argsort(-ground, axis=None).tolist():
        if targets[cell] != cell:
            area[targets[cell]] += area[cell]
    octave = np.where(slope > 0, np.log2(area).astype(int), 0)
    octaves = [n for n in range(4, 12) if (octave == n).sum() >= 20]
    return -np.polyfit(octaves, [np.log2(np.median(slope[octave == n])) for n in octaves], 1)[0]


def peaks_per_pit(ground):
    def summits(surface):
        return (surface == ndimage.maximum_filter(surface, 9))[8:-8, 8:-8].sum() + 1

    blurred = ndimage.gaussian_filter(ground, 2)
    return summits(blurred) / summits(-blurred)


def spectral_slope(ground):
    taper = np.hanning(len(ground))
    power = np.abs(np.fft.fft2((ground - ground.mean()) * taper * taper[:, None])) ** 2
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(len(ground))] * 2))
    band = (1 / 32 < frequency) & (frequency < 1 / 4)
    return -np.polyfit(np.log(frequency[band]), np.log(power[band]), 1, w=1 / frequency[band])[0]


def grid_bias(ground):
    south, east = (
        ndimage.gaussian_filter(ground, 1, order)[4:-4, 4:-4] for order in ((1, 0), (0, 1))
    )
    aspect = np.angle(east + 1j * south)
    return max(abs(np.cos(folds * aspect).mean()) for folds in (4, 8))


def measure(heights):
    """`heights` is a square grid of land."""
    ground = heights.astype(float)
    filled, trace = fill_hollows(ground), 1e-6 * ground.std()
    inverted_volume = (fill_hollows(-ground) + ground).mean()
    return {
        "depressions": 100 * (filled > ground).mean(),
        "asymmetry": np.log10((inverted_volume + trace) / ((filled - ground).mean() + trace)),
        "peaks_per_pit": peaks_per_pit(ground),
        "concavity": concavity(filled),
        "spectral_slope": spectral_slope(ground),
        "grid_bias": grid_bias(ground),
    }


def passes(figures):
    return all(low < figures[name] < high for name, (low, high) in GATE.items())
