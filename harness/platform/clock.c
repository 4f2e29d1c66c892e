/* Reads the monotonic clock, and the clocks of CPU time. */
#include "platform/clock.h"

#include <math.h>
#include <time.h>

static struct timespec start;

__attribute__((constructor)) static void start_clock(void) {
    clock_gettime(CLOCK_MONOTONIC, &start);
}

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)(now.tv_sec - start.tv_sec) + 1e-9 * (double)(now.tv_nsec - start.tv_nsec);
}

double clock_step(void) {
    static double step;
    for (int tries = step > 0 ? 0 : 20; tries > 0; tries--) {
        double before = clock_now(), after;
        do
            after = clock_now();
        while (after == before);
        step = step > 0 ? fmin(step, after - before) : after - before;
    }
    return step;
}

double clock_of_thread(void) {
    struct timespec running = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &running);
    return (double)running.tv_sec + 1e-9 * (double)running.tv_nsec;
}

double clock_origin(void) {
    return (double)start.tv_sec + 1e-9 * (double)start.tv_nsec;
}
