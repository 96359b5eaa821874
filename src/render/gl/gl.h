/* OpenGL's declarations. libOpenGL exports every core function, so no loader is needed. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
