/* isalab builds and loads this file, and its like in the other languages, to see whether the tools work. */
#include <math.h>
#include <stdio.h>

float trial(float x) {
    return sqrtf(x);
}
