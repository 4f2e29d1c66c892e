/* The pages of the case studies, in docs/studies/ under a report's root. */
#pragma once

#include "report/figures/derived.h"
#include "report/page.h"
#include "report/tables/by_size.h"
#include "statistics/ceilings.h"
#include "statistics/compare.h"
#include "studies/benchmark.h"
#include "studies/scores.h"

/* cases.c: the run, with only the sections of this workload's page, which the caller frees. It has none
 * unless the page has the workload's name. */
result_set sections_of(const result_set *s, const workload *w);
/* If `first` is the first section of a page by case: the run, with only that page's sections, which the
 * caller frees. Otherwise it has none. Below, such a set is `own`. */
result_set sections_led_by(const section *first);

/* reported.c: the report's figures beside ours (`in` is the first case, or NULL); causes and gains. */
void write_reported(const page *out, const case_study *c, const result_set *own, const section *in);
void write_causes(const page *out, const case_study *c, const result_set *own);
void write_gains(const page *out, const case_study *c, const result_set *own);
/* cases.c: the tables of every case. */
void write_cases(const page *out, const result_set *own);
/* Starts a grid whose header has these titles, which end with NULL, and then the cases. */
grid grid_by_case(const result_set *own, const char *const titles[]);
/* Writes a table with a row for each variant of this class, unless `cell` gives it "" in every case. */
void write_by_case(const page *out, const result_set *own, row_class kind, const char *heading,
                   cell_writer *cell);
/* preparation.c: what indices cost, in time and in bytes. */
void write_preparation(const page *out, const result_set *own);
/* sides.c: speed against the side of the cache blocks. It returns false, and writes nothing, if no other side
 * was tried. */
bool write_sides(const page *out, const result_set *own);
/* throughput.c: each class's best rate, as items of a list; and tables of every cell. */
void write_best_rates(const page *out, const section *in);
void write_every_rate(const page *out, const section *in);
/* overlap.c: when the GPU wins with transfers, without overlap and with it. The verdicts are items of a list.
 */
void write_overlap_verdicts(const page *out, const section *in);
void write_overlap_table(const page *out, const section *in);
/* ladder.c: what the whole ladder gains; and each variant, with what it does and what it gains. */
void write_answer(const page *out, const section *in);
void write_ladder(const page *out, const section *in);
/* Returns NULL if no tuned row of the class was timed at n. */
const series *fastest_tuned(const section *in, row_class kind, size_t n);
extern const char *const ladder_titles[CLASS_END];
bool is_rung(const section *in, const series *line, row_class kind);
/* The largest of the sizes at which the most rungs were timed; 0 if there are none. */
size_t fullest_size(const section *in, row_class kind);

/* The data of the figures that only case studies have. */
extern const derived_file cases_file, sides_file, overlap_file, workloads_file;
