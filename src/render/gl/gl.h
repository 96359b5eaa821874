/* OpenGL's declarations. libOpenGL exports every core function, so no loader is needed. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

/* Contexts that share a device take turns, a flush at a time: llvmpipe holds one lock while it
 * rasterises. So a large draw is flushed in pieces of this size. */
enum { PIXELS_AT_ONCE = 1 << 18, TRIANGLES_AT_ONCE = 1 << 13 };
