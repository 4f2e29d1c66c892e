/* The tables of report.md and appendix.md. */
#pragma once

#include "report/topic.h"

/* lab.c: mean runtime, and speedup over C, scalar assembly and SIMD. */
void write_lab_tables(const page *out, const result_set *s);
/* ranking.c: the user's variants in order of speed, if there are several or one is lenient. */
void write_ranking(const page *out, const section *in);
/* hand_in.c: each variant's mean, least and greatest time, with the result that it gave. */
void write_hand_in(const page *out, const result_set *s);
/* transfers.c: the memory modes, split into phases. */
void write_transfers(const page *out, const result_set *s);
/* steps.c: the steps that a kernel times by itself. */
void write_steps(const page *out, const section *in);

/* every_cell.c. The notable cells without a time are failures, and the skips of the user's own kernels. */
void write_every_cell(const page *out, const result_set *s);
void write_untimed(const page *out, const result_set *s, int depth, bool only_notable);
extern const topic rounding_topic;

/* inventory.c: what was run, and on what. */
void write_variants(const page *out, const result_set *s);
void write_library_versions(const page *out, const result_set *s);
void write_machines(const page *out, const result_set *s);
void write_code(const page *out, const result_set *s);
