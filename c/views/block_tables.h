/* Shared by blocks.c and block_tables.c. */
#pragma once

#include <isalab/blocks.h>

enum { NO_DIMENSION = ISALAB_MAX_RANK };

static inline size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t most(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t block_size(const isalab_blocks *w) {
    return w->piece[0] * w->piece[1] * w->piece[2] * w->piece[3] * w->piece[4];
}

/* Once the block is chosen. False if its places do not fit in 32 bits. */
bool isalab_make_block_tables(isalab_blocks *w);
