/* The calls that a sweep makes: how long the arrays are, where they lie and what they hold. */
#pragma once

#include "registry/registry.h"
#include "workload/dimensions.h"

/* An array lies just after a page that faults, or just before one; or else well away from both, this many
 * elements past the start of a cache line. */
enum { AT_START = -1, AT_END = -2 };

/* How much a sweep on the simulator needs a call, from most to least: see short_sweep.h. */
typedef enum { A_LANDMARK, AN_EDGE, A_SAMPLE, NEED_COUNT } need;

typedef struct {
    size_t n; /* the product of its dimensions, if it has any */
    const char *case_name;
    int block;
    int vector_bits; /* under emulation, of scalable vectors; 0 for the usual length */
    dataset data;
    int place[MAX_ARRAYS];
    bool in_place, hinted;
    bool twice;          /* only for --call, */
    size_t times;        /* as is this: so many calls on one scratch; 0 for one */
    isalab_shape shape;  /* with rank 0, it is made from n */
    size_t draw;         /* of DATA_DRAWN; or see problem_choice */
    size_t side;         /* of the cache blocks; 0 for the kernel's own */
    double most_seconds; /* if not 0, a kernel that would take longer is spared the call */
    need need;
} scenario;

/* What an experiment changes about a sweep. */
typedef struct {
    bool varies_data; /* the one call is made on many kinds of data */
    bool stops_at_failure;
    bool is_forgiving;         /* see isa.h */
    bool compares_answers;     /* every call is judged, and its answer is hashed, which is slow */
    bool counts_lines;         /* on the simulator, for `explain` */
    register_set extended;     /* arguments that have no garbage above them; see shield.h */
    double tolerance;          /* see problem.h */
    const code_patch *patches; /* to the kernel's code */
    size_t patch_count;
} alteration;

/* What check and run share of the command line. */
typedef struct {
    uint32_t seed;
    double call_limit; /* seconds; 0 to scale with the size */
    size_t least;      /* --min-n: the sweep has no smaller n, nor dimension */
    int *blocks;       /* GPU block sizes; none for each kernel's own */
    size_t block_count;
    int *sides; /* of cache blocks, to try beside each kernel's own */
    size_t side_count;
    problem_file file;     /* --tasks: the only problem to try */
    const char *cases;     /* a comma list of globs; NULL for all */
    isalab_shape shape;    /* --shape: the only one to try; or else of rank 0 */
    const char *only_call; /* --call: one scenario instead of the sweep, */
    bool is_aloud;         /* with its arguments printed, and the kernel free to print too */
    bool simulates;        /* GPU kernels run on the simulator, and only there */
    alteration trying;
} call_options;

/* Seconds after which a call on this problem counts as hung. */
double call_limit(const call_options *options, const problem *p);
/* The same for a call that was chosen because, from a smaller one, it should take so long; or 0. */
double foreseen_call_limit(const call_options *options, const problem *p, double expected_seconds);

/* The block sizes to try v with. A kernel that takes none has one: 0. */
size_t block_size_count(const variant *v, const call_options *options);
int block_size_at(const variant *v, const call_options *options, size_t index);

/* Whether it is emulated, and has code for vectors that may have any length. */
bool has_scalable_vectors(const variant *v);

/* scenario_list.c: for each length of vector, shortest first, for the caller to free. Each length and data
 * set begins with aligned arrays. */
scenario *scenarios_for(const variant *v, const call_options *options, size_t *count);

/* Without its arrays. */
problem problem_of(const variant *v, const scenario *s, const call_options *options);

/* The call on that problem, with aligned arrays. */
scenario scenario_of(const problem *p);
/* A short call with no tail. */
scenario plain_scenario(const variant *v);
/* "n = 7", or "h = 3, w = 5" */
text scenario_size_text(const scenario *s, const variant *v);

bool is_at_edge(const scenario *s);
bool is_misaligned(const scenario *s, const problem *p);

/* scenario_text.c: to and from the value of --call, such as "9,a=3,b=end,real". */
text scenario_text(const scenario *s, const workload *w);
bool scenario_parse(scenario *s, const variant *v, const char *value, error *e);
