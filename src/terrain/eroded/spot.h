/* A position in the plane, in whatever unit its holder says. A plain value. */
#pragma once

struct spot {
    double x, y;
};
