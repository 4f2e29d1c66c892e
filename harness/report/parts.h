/* The parts of report.md and appendix.md. Each has a file of its own. */
#pragma once

#include "report/figures.h"
#include "statistics/result_set.h"

/* opening.c: the machines, and how the runs were made. */
void write_opening(const page *out, const result_set *s);
/* findings.c: the few sentences that a reader should take away. */
void write_findings(const page *out, const result_set *s);
/* overview.c: the first figure's data; and that figure, unless the section has nothing to draw in it. */
bool write_derived_overview(const result_set *s, const char *folder, error *e);
bool has_overview(const result_set *s, const section *in);
/* lab.c */
void write_lab_tables(const page *out, const result_set *s);
/* why.c: each of the lab's rows against another, with the cause; and every profile in full. */
void write_why(const page *out, const result_set *s);
void write_every_profile(const page *out, const result_set *s);
/* code.c: the reference and the loaded files. */
void write_code(const page *out, const result_set *s);

/* every_cell.c */
void write_every_cell(const page *out, const result_set *s);
/* Notable are failures, and the skips of the user's own kernels. */
void write_untimed(const page *out, const result_set *s, int depth, bool only_notable);
/* correctness.c */
void write_correctness(const page *out, const result_set *s);
void write_rounding_errors(const page *out, const result_set *s);
bool has_rounding_errors(const section *in);
/* inventory.c */
void write_variants(const page *out, const result_set *s);
void write_library_versions(const page *out, const result_set *s);
void write_machines(const page *out, const result_set *s);

/* hand_in.c: each variant's mean, least and most, with the result that it gave. */
void write_hand_in(const page *out, const result_set *s);
/* transfers.c: the memory modes, split into phases. */
void write_transfers(const page *out, const result_set *s);

/* steps.c: the steps that a kernel times by itself. A section's figure is of its first row that has any. */
const series *series_with_steps(const section *in);
void write_steps(const page *out, const section *in);
bool write_derived_steps(const result_set *s, const char *folder, error *e);

/* ranking.c: the user's variants in order of speed, if there are several or one is lenient. */
void write_ranking(const page *out, const section *in);

/* Under a report's root. */
#define STUDY_PAGES "docs/studies"

/* appendix.c: all that is not in report.md. */
bool write_appendix(const result_set *s, const figure_list *figures, const char *root, error *e);
/* report.c: "isalab report: nvidia-h100", with the comment that marks a generated file. */
void write_title(const page *out, const result_set *s, const char *what);
/* report.c: every derived file that a report's figures read. */
bool write_all_derived(const result_set *s, const char *folder, error *e);
