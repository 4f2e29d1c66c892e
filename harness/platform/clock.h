/* The monotonic clock. */
#pragma once

/* Seconds on the monotonic clock, counted from the program's start so that a double keeps nanoseconds. */
double clock_now(void);
/* The smallest interval that the clock was seen to measure: its tick, or the cost of reading it. */
double clock_step(void);
/* Seconds for which this thread has been on a core. */
double clock_of_thread(void);

/* What clock_now counts from. Their sum is the same in every process. */
double clock_origin(void);
