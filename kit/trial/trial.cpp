// See trial.c.
#include <cmath>

float trial(float x) {
    return std::sqrt(x);
}
