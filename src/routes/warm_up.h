/* Draws a small picture in every style and view, so that no request waits for a shader compiler. */
#pragma once

#include "engine/worker.h"

worker_task warm_up;
