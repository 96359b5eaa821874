/* The log: whole lines on standard error. Safe from any thread. Pass users' text through quote().
 */
#pragma once

#include "base/util.h"

void log_line(const char *format, ...) PRINTF_LIKE(1, 2);
