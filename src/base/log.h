/* The log: whole lines on standard error. Safe from any thread. Pass users' text through quote().
 */
#pragma once

#include "base/util.h"

/* Longer lines are cut. A pipe takes this much in one piece. */
enum { LOG_LINE_MAX = 4096 };

void log_line(const char *format, ...) PRINTF_LIKE(1, 2);
