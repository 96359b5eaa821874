/* The release, as `--version` and the catalog report it. */
#pragma once

#define TERRAIND_VERSION "0.2.0"
