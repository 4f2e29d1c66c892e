/* Kernels for docs/examples/sad16.c. Each name says whether it must pass. */
#include <isalab/sad16.h>
#include <stdlib.h>

static unsigned right_as_one_row(const uint8_t *a, const uint8_t *b) {
    int total = 0;
    for (int i = 0; i < 256; i++)
        total += abs(a[i] - b[i]);
    return (unsigned)total;
}

static unsigned wrong_signed_total(const uint8_t *a, const uint8_t *b) {
    return (unsigned)(int16_t)right_as_one_row(a, b);
}

VARIANT(sad16, u8, right_as_one_row, "", right_as_one_row);
VARIANT(sad16, u8, wrong_signed_total, "", wrong_signed_total);
