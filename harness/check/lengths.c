/* Every short length, and then those around each likely size of a tile. */
#include "check/lengths.h"

enum { LARGEST_USUAL_TILE = 4096 };

/* Lowers *next to the first of centre - 1, centre and centre + 1 that is above n. */
static void consider(size_t centre, size_t n, size_t *next) {
    size_t first = n + 2 < centre ? centre - 1 : n + 1;
    if (first <= centre + 1 && first < *next)
        *next = first;
}

size_t next_length(const variant *v, const call_options *options, size_t n) {
    size_t next = n < EVERY_UP_TO ? n + 1 : n < LONG ? LONG : n < LONGEST ? LONGEST : SIZE_MAX;
    for (size_t power = 1; power < LONG; power *= 2) {
        consider(power, n, &next);
        if (3 * power <= LARGEST_USUAL_TILE)
            consider(3 * power, n, &next);
    }
    consider(1000, n, &next);
    consider(10000, n, &next);
    size_t tile = (size_t)v->declared->tile;
    for (size_t tiles = 1; tiles <= 3; tiles++)
        consider(tiles * tile, n, &next);
    for (size_t tiles = tile; tiles <= tile + 1 && tiles * tile < LONG; tiles++) /* a tile of tiles */
        consider(tiles * tile, n, &next);
    for (size_t i = 0; i < block_size_count(v, options); i++)
        for (size_t each = 1; each <= 16; each *= 2)
            consider(each * (size_t)block_size_at(v, options, i), n, &next);
    return next;
}
