/* Theoretical occupancy: the share of a multiprocessor's warps that a kernel's blocks can fill. */
#include "explain/parts.h"

#include "base/alloc.h"
#include <math.h>

enum { WARP = 32, REGISTER_FILE = 65536, REGISTER_UNIT = 256 };

/* Of one multiprocessor, from the CUDA programming guide's table of compute capabilities. Each partition has
 * its own share of the registers. From sm_80, CUDA keeps 1 KiB of shared memory for each block. */
static const struct multiprocessor {
    const char *architectures;
    int warps, blocks, partitions, shared_kib, reserved_bytes, shared_unit;
} KINDS[] = {
    {"sm_60", 64, 32, 2, 64, 0, 256},
    {"sm_61,sm_70,sm_72", 64, 32, 4, 96, 0, 256},
    {"sm_75", 32, 16, 4, 64, 0, 256},
    {"sm_80", 64, 32, 4, 164, 1024, 128},
    {"sm_86", 48, 16, 4, 100, 1024, 128},
    {"sm_87", 48, 16, 4, 164, 1024, 128},
    {"sm_89,sm_12?", 48, 24, 4, 100, 1024, 128},
    {"sm_90*,sm_10[03]*", 64, 32, 4, 228, 1024, 128},
};

static double rounded_up_to(double value, int unit) {
    return ceil(value / unit) * unit;
}

static void fit_blocks(profile *p, const struct multiprocessor *m, double dynamic_shared_bytes) {
    double *f = p->figures, warps = ceil(f[BLOCK_THREADS] / WARP);
    double a_warp = rounded_up_to(fmax(f[REGISTERS], 1) * WARP, REGISTER_UNIT);
    double shared = rounded_up_to(f[SHARED_BYTES] + dynamic_shared_bytes + m->reserved_bytes, m->shared_unit);
    const struct {
        const char *name;
        double blocks;
    } limits[] = {
        {"block size", fmin(floor(m->warps / warps), m->blocks)},
        {"registers", floor(floor(REGISTER_FILE / (m->partitions * a_warp)) * m->partitions / warps)},
        {"shared memory", floor(m->shared_kib * 1024.0 / fmax(shared, 1))},
    };
    size_t least = 0;
    for (size_t i = 1; i < COUNT_OF(limits); i++)
        least = limits[i].blocks < limits[least].blocks ? i : least;
    f[OCCUPANCY] = limits[least].blocks * warps / m->warps;
    p->words[OCCUPANCY_LIMIT] = text_of("%s", f[OCCUPANCY] < 1 ? limits[least].name : "");
}

void find_occupancy(profile *p, size_t dynamic_shared_bytes) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (p->figures[BLOCK_THREADS] > 0 &&
            list_matches(KINDS[i].architectures, p->words[GPU_ARCHITECTURE].s))
            fit_blocks(p, &KINDS[i], (double)dynamic_shared_bytes);
}
