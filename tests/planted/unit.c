/* A product on a pretended matrix unit, whose bare rate is what the environment says, in GFLOP/s. */
#include <isalab/matmul.h>
#include <stdlib.h>
#include <time.h>

static void multiply(size_t m, size_t n, size_t k, const float *a, const float *b, float *c) {
    for (size_t i = 0; i < m * n; i++) {
        c[i] = 0;
        for (size_t p = 0; p < k; p++)
            c[i] += a[i / n * k + p] * b[p * n + i % n];
    }
}

static double run_bare(void) {
    const char *rate = getenv("BARE_RATE");
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return 1e6 * strtod(rate ? rate : "1", NULL);
}

VARIANT(matmul, f32, on_a_unit, "", multiply, .role = "tuned", .rung = 200, .largest = 1 << 12,
        .bare = run_bare);
