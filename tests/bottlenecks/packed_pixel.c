/* cause_in_l1: failed_forwarding; scalar */
#include <stddef.h>
void slow(size_t n, const unsigned char grey[n], unsigned rgba[n]) {
    for (size_t i = 0; i < n; i++) {
        volatile union {
            unsigned char bytes[4];
            unsigned whole;
        } pixel;
        pixel.bytes[0] = pixel.bytes[1] = pixel.bytes[2] = grey[i];
        pixel.bytes[3] = 255;
        rgba[i] = pixel.whole;
    }
}
void mended(size_t n, const unsigned char grey[n], unsigned rgba[n]) {
    for (size_t i = 0; i < n; i++)
        rgba[i] = grey[i] * 0x010101u | 0xFF000000;
}
