/* How many CPUs this process may use: its affinity, and a container's quota. Stateless. */
#pragma once

int usable_cpus(void);
