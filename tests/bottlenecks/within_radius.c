/* cause_in_l1: square_root; scalar */
#include <math.h>
#include <stddef.h>
int slow(size_t n, const short x[n], const short y[n]) {
    int count = 0;
    for (size_t i = 0; i < n; i++)
        count += sqrt((double)x[i] * x[i] + (double)y[i] * y[i]) < 100;
    return count;
}
int mended(size_t n, const short x[n], const short y[n]) {
    int count = 0;
    for (size_t i = 0; i < n; i++)
        count += (double)x[i] * x[i] + (double)y[i] * y[i] < 100 * 100;
    return count;
}
