"""What a GIS would find in a grid of heights, with the sea at or below 0."""

import numpy as np
from scipy import ndimage

from realism import NEIGHBOURS, steepest_descent

RING = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]


def edge_of(shape):
    edge = np.ones(shape, bool)
    edge[1:-1, 1:-1] = False
    return edge


def pits(surface):
    lowest = ndimage.minimum_filter(surface, footprint=RING)
    return (surface > 0) & (surface < lowest) & ~edge_of(surface.shape)


def level_patches(surface):
    """Labels each connected patch of one height that has no lower neighbour anywhere within it."""
    return ndimage.label(surface <= ndimage.minimum_filter(surface, 3), np.ones((3, 3)))


def closed_hollows(surface):
    """The samples from which no path that never rises leads to the sea or the edge."""
    patches, count = level_patches(surface)
    drains = (surface <= 0) | edge_of(surface.shape)
    padded = [np.pad(each, 1, "edge") for each in (surface, patches)]
    rows, columns = surface.shape
    for dy, dx in NEIGHBOURS:
        heights, others = (a[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns] for a in padded)
        drains |= (heights == surface) & (others == 0)
    is_open = np.bincount(patches[drains], minlength=count + 1) > 0
    return (patches > 0) & ~is_open[patches]


def ponds(surface):
    """Water at sea level that is cut off from the edge."""
    bodies, count = ndimage.label(surface <= 0, np.ones((3, 3)))
    is_open = np.bincount(bodies[edge_of(surface.shape)], minlength=count + 1) > 0
    return (bodies > 0) & ~is_open[bodies]


def lakes(surface, water):
    """Inland water with at least three neighbours at exactly its own height."""
    padded, (rows, columns) = np.pad(surface, 1), surface.shape
    level = sum(
        padded[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns] == surface
        for dy, dx in NEIGHBOURS
    )
    return (surface > 0) & (water > 0) & (level >= 3)


def steepest_ways(surface):
    return steepest_descent(surface.astype(float))[1].ravel()


def accumulate(ways, amounts):
    """Sums `amounts` over each sample's catchment."""
    total, moves = amounts.astype(float).ravel(), ways != np.arange(ways.size)
    waiting = np.bincount(ways[moves], minlength=ways.size)
    front = np.flatnonzero((waiting == 0) & moves)
    while front.size:
        np.add.at(total, ways[front], total[front])
        np.subtract.at(waiting, ways[front], 1)
        front = np.unique(ways[front])
        front = front[(waiting[front] == 0) & moves[front]]
    return total.reshape(amounts.shape)
