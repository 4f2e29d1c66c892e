/* What the simulator's counts show to be wasteful in a GPU kernel. */
#pragma once

#include "results/profile.h"

typedef enum {
    SCATTERED_LOADS,
    SCATTERED_STORES,
    BANK_CONFLICTS,
    CONTENDED_ATOMICS,
    IDLE_LANES,
    WASTE_KINDS
} waste;

/* The line that wastes most in this way; NULL if none wastes enough to mention. */
const source_line *most_wasteful(const profile *p, waste kind);
/* Whether it asks for each byte several times over, though its accesses are coalesced. */
bool reads_data_again(const profile *p);
