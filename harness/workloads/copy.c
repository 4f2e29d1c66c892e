/* The workload `copy`. Its contract is include/isalab/copy.h.
 *
 * Whatever the type, src holds bit patterns made from the index. They differ from word to word, so a
 * misplaced element shows, and they include NaNs and denormals, which arithmetic would disturb. */
#include "base/hash.h"
#include "workloads/workload.h"

enum { SRC, DST };

static span in_words(const problem *p, span s) {
    size_t per_element = type_size(p->type) / sizeof(uint32_t);
    return (span){s.first * per_element, s.count * per_element};
}

VECTORISED static void write_pattern(uint32_t seed, uint32_t *words, span s) {
    for (size_t i = s.first; i < s.first + s.count; i++)
        words[i] = hash_index(seed, i);
}

VECTORISED static bool holds_pattern(uint32_t seed, const uint32_t *words, span s) {
    uint32_t differences = 0;
    for (size_t i = s.first; i < s.first + s.count; i++)
        differences |= words[i] ^ hash_index(seed, i);
    return differences == 0;
}

static exact_sum fill(const problem *p, span s) {
    write_pattern(scramble(p->seed), p->arrays[SRC], in_words(p, s));
    return 0;
}

static size_t arguments(const problem *p, void *const arrays[], span s, uintptr_t out[]) {
    out[0] = s.count;
    out[1] = element_address(p, arrays[SRC], s.first);
    out[2] = element_address(p, arrays[DST], s.first);
    return 3;
}

static bool verify(const problem *p, span s, text *why) {
    const uint32_t *dst = p->arrays[DST];
    uint32_t seed = scramble(p->seed);
    span words = in_words(p, s);
    if (holds_pattern(seed, dst, words))
        return true;
    size_t i = words.first;
    while (dst[i] == hash_index(seed, i))
        i++;
    *why = text_of("dst[%zu] has the bits 0x%08x where src has 0x%08x", i * sizeof *dst / type_size(p->type),
                   dst[i], hash_index(seed, i));
    if (dst[i] == POISONED_WORD)
        text_append(why, ": it was never written");
    return false;
}

static const workload copy = {
    .name = "copy",
    .about = "dst[i] = src[i]. It reads one array and writes another, and both count as useful bytes.",
    .inputs =
        "src holds 32-bit patterns hashed from the index and the seed, and dst starts as bytes of 0xA5. "
        "Every bit of dst is compared with src.",
    .order = 2,
    .cases = (const char *const[]){"flat", NULL},
    .lab_type = I32,
    .peer_type = I32,
    .targets =
        (const target[]){
            {F32, 1 << 20, .cpu_ratio = 1.00, .gpu_ratio = 1.00},
            {F32, 1 << 24, .cpu_ratio = 1.20, .gpu_ratio = 1.00},
            {F32, 1 << 28, .cpu_ratio = 1.10, .gpu_ratio = 1.00, .overlap_gain = 1.5},
            {0},
        },
    .arrays = {[SRC] = {"src", .is_output = false}, [DST] = {"dst", .is_output = true}},
    .useful_bytes = footprint,
    .split = split_evenly,
    .fill = fill,
    .arguments = arguments,
    .verify = verify,
};
WORKLOAD(copy)
