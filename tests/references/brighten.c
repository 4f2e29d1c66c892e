/* Kernels for docs/examples/brighten.c. Each name says whether it must pass. */
#include <isalab/brighten.h>

#define PARAMETERS int h, int w, const rgb *in, rgb *out

static uint8_t added(uint8_t value, uint8_t step) {
    return value > 255 - step ? 255 : (uint8_t)(value + step);
}

static void right_as_one_row(PARAMETERS) {
    for (int i = 0; i < h * w; i++)
        out[i] = (rgb){added(in[i].r, 40), added(in[i].g, 30), added(in[i].b, 10)};
}

static void wrong_green_wraps(PARAMETERS) {
    for (int i = 0; i < h * w; i++)
        out[i] = (rgb){added(in[i].r, 40), (uint8_t)(in[i].g + 30), added(in[i].b, 10)};
}

static void wrong_order(PARAMETERS) {
    for (int i = 0; i < h * w; i++)
        out[i] = (rgb){added(in[i].b, 40), added(in[i].g, 30), added(in[i].r, 10)};
}

VARIANT(brighten, u8, right_as_one_row, "", right_as_one_row);
VARIANT(brighten, u8, wrong_green_wraps, "", wrong_green_wraps);
VARIANT(brighten, u8, wrong_order, "", wrong_order);
