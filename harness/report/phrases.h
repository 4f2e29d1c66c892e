/* The phrases that a report's sentences, tables and figures share: for sizes, rates, times and comparisons.
 */
#pragma once

#include "findings/sources.h"
#include "statistics/compare.h"

/* A size goes by its elements, or in a compute-bound section by its dimensions: "2^20", "side 1024" or
 * "300x200x100". */
text size_name(const section *in, size_t n);
/* In a sentence it is the same, but "2^20 elements". */
text size_phrase(const section *in, size_t n);
/* On an axis it lacks the word "side". size_axis is the title of such an axis, or "" if that counts elements.
 */
text size_tic(const section *in, size_t n);
const char *size_axis(const section *in);

/* "135 GFLOP/s" or "1.80 TFLOP/s" */
text rate_text(const section *in, double gop_per_s);
/* "91% of the peak of f32 arithmetic", and above that peak on a GPU, how that can be. It is "" if the peak is
 * not known. */
text share_of_peak(const section *in, const series *line, const point *p);
/* A cell's mean time, with a mark if it was disturbed. */
text time_text(const point *p);

static inline const char *disturbed_mark(bool disturbed) {
    return disturbed ? " ¶" : "";
}
#define DISTURBED_MEANS                                                                                      \
    "¶: disturbed. The runs stayed uneven or were preempted, so no sentence or rank rests on this figure."

/* Returns a space and the first mark that applies: ¶ disturbed, ‡ throttled, † fits in cache, § above its
 * ceiling. */
text marks_of(const section *in, const series *line, const point *p);
#define MARKS_MEAN                                                                                             \
    "†: the data fits in the cache that the machine reports. ‡: a run was throttled. §: faster than the " \
    "memory's ceiling, which is rated for a GPU and measured for a CPU. " DISTURBED_MEANS

/* "2.50 times faster than c (95% interval 2.32 to 2.69)", "within noise of c", or if either was disturbed
 * "not compared with c, since ...". Both must be timed at n. */
text comparison(const series *line, const series *other, size_t n);
/* The same without the interval. */
text brief_comparison(const series *line, const series *other, size_t n);
/* For a table: "2.50 ±8%", or within noise "≈1.02 ±8%". */
text ratio_text(ratio r);
#define RATIOS_MEAN "±: the 95% interval of a speedup. ≈: within noise of 1."

/* The models of the first folder's CPU and GPU. */
text hardware_of(const result_set *s);
extern const char *const source_names[SOURCE_COUNT];
