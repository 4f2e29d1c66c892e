/* cause_in_l1: library_call; chain scalar */
#include <math.h>
#include <stddef.h>
double slow(size_t n, const double x[n]) {
    double most = 0;
    for (size_t i = 0; i < n; i++)
        most = fmax(most, x[i]);
    return most;
}
double mended(size_t n, const double x[n]) {
    double most = 0;
    for (size_t i = 0; i < n; i++)
        most = x[i] > most ? x[i] : most;
    return most;
}
