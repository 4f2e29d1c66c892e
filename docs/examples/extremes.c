#include <math.h>

typedef struct {
    float low, high;
    int nans;
} range;

/* A returned struct. With the pragma special, x also holds NaN and infinities. */
#pragma isalab special(x)
range extremes(size_t n, const float *x) {
    range found = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < n; i++) {
        if (x[i] < found.low)
            found.low = x[i];
        if (x[i] > found.high)
            found.high = x[i];
        found.nans += isnan(x[i]) != 0;
    }
    return found;
}
