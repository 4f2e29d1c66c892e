/* Weighs each line's waste by how often the line runs. */
#include "findings/gpu_costs.h"

/* A row that starts off a sector takes five for four, which no layout of the threads would mend. */
static const double WASTEFUL_FROM = 1.5;
/* A line must have this share of all requests of its kind, or of all instructions. */
static const double LEAST_SHARE = 0.05;
static const double REPEATED_FROM = 2.5, IDLE_FROM = 1.2;
enum { WARP = 32 };

/* How many times the least possible a line's cost is, and how often it pays that. */
typedef struct {
    double factor, count;
} excess;

static excess excess_of(const source_line *line, waste kind) {
    const double *f = line->figures;
    switch (kind) {
    case SCATTERED_LOADS:
        return (excess){f[LOAD_SECTORS] / f[FEWEST_LOAD_SECTORS], f[LOAD_REQUESTS] * f[LOAD_SECTORS]};
    case SCATTERED_STORES:
        return (excess){f[STORE_SECTORS] / f[FEWEST_STORE_SECTORS], f[STORE_REQUESTS] * f[STORE_SECTORS]};
    case BANK_CONFLICTS:
        return (excess){f[BANK_WAYS], f[SHARED_REQUESTS] * f[BANK_WAYS]};
    case CONTENDED_ATOMICS:
        return (excess){f[ATOMIC_WAYS], f[ATOMIC_REQUESTS] * f[ATOMIC_WAYS]};
    default:
        return (excess){WARP / f[ACTIVE_LANES], f[STEP_SHARE]};
    }
}

/* Lanes that idle on one line matter only if the kernel as a whole has many idle. */
const source_line *most_wasteful(const profile *p, waste kind) {
    const source_line *worst = NULL, *end = p->source_lines + p->source_line_count;
    double all = 0, most = 0;
    if (kind == IDLE_LANES && !(WARP / p->figures[MEAN_ACTIVE_LANES] >= IDLE_FROM))
        return NULL;
    for (const source_line *line = p->source_lines; line < end; line++)
        all += fmax(excess_of(line, kind).count, 0);
    for (const source_line *line = p->source_lines; line < end; line++) {
        const excess x = excess_of(line, kind);
        const double wasted = x.count * (1 - 1 / x.factor);
        if (x.factor >= WASTEFUL_FROM && x.count >= LEAST_SHARE * all && wasted > most)
            worst = line, most = wasted;
    }
    return worst;
}

bool reads_data_again(const profile *p) {
    return p->figures[BYTES_MOVED] >= REPEATED_FROM * p->figures[BYTES_NEEDED] &&
           !most_wasteful(p, SCATTERED_LOADS) && !most_wasteful(p, SCATTERED_STORES);
}
