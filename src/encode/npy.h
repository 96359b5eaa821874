/* NumPy's .npy, version 1.0: float32 shaped (height, width), or (layers, height, width). Stateless.
 */
#pragma once

#include "base/blob.h"
#include "encode/layout.h"

bool npy_header(const struct layout *layout, struct blob **out);
