/* The CPU's memory ceiling. No datasheet gives it for one core or a virtual machine, so it is measured. */
#pragma once

typedef struct {
    double read, copy; /* bytes a second, counting both halves of a copy; 0 if it could not be measured */
    double arithmetic; /* f32 operations a second, for the roofline */
} bandwidth;

/* The best rates that any of several plain loops reaches on a buffer larger than the caches.
 * Only a worker may call this. */
bandwidth measure_bandwidth(int threads);
