#include "plan/preset.h"

#include "base/alloc.h"
#include "plan/group.h"

#define USUAL_SIZES "2^20..2^28"

const preset no_preset = {.sizes = USUAL_SIZES, .gpu_cache = "warm"};

static bool is_in_a_lab_type(const variant *v) {
    const catalogue_entry *entry = catalogue_entry_of(v->workload);
    return v->type == resolved(entry->lab_type, v->type) || is_users(v) ||
           (is_contender(v->role) && v->type == entry->peer_type);
}

/* The lab shows what the block size does on the simplest kernels, which are in none of its tables. */
static void add_other_blocks(group *g, bool is_first, const run_options *options) {
    (void)is_first;
    static const int OTHER_BLOCKS[] = {64, 1024};
    for (size_t i = 0, count = g->cell_count; i < count && !options->calls.block_count; i++) {
        cell twin = g->cells[i];
        for (size_t k = 0; k < COUNT_OF(OTHER_BLOCKS); k++) {
            twin.block = OTHER_BLOCKS[k];
            if (twin.memory == DEVICE && twin.variant->role == ROLE_STEP && twin.block != twin.variant->block)
                *APPEND(g->cells, g->cell_count) = twin;
        }
    }
}

const preset lab_preset = {"lab",
                           .has_variant = is_in_a_lab_type,
                           .adds_baselines = true,
                           .sizes = USUAL_SIZES,
                           .gpu_cache = "warm",
                           .adapt = add_other_blocks};
