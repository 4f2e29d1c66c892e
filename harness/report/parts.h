/* The parts of report.md. Each has a file of its own. */
#pragma once

#include "report/page.h"
#include "statistics/result_set.h"

/* opening.c: the machines, and how the runs were made. */
void write_opening(const page *out, const result_set *s);
/* lab.c. With `explain`, each workload's tables are followed by sentences that read them. */
void write_lab_tables(const page *out, const result_set *s, bool explain);
/* peers.c. False if there was nothing to write. */
bool write_peer_tables(const page *out, const result_set *s);

/* every_cell.c */
void write_every_cell(const page *out, const result_set *s);
void write_untimed(const page *out, const result_set *s, int level);
/* correctness.c */
void write_correctness(const page *out, const result_set *s);
bool has_rounding_errors(const section *in);
/* appendix.c */
void write_variants(const page *out, const result_set *s);
void write_machines(const page *out, const result_set *s);

/* hand_in.c: each variant's mean, least and most, with the result that it gave. */
void write_hand_in(const page *out, const result_set *s);
/* trips.c: the memory modes, split into phases. */
void write_trips(const page *out, const result_set *s);

/* steps.c: the steps that a kernel times by itself. A section's figure is of its first row that has any. */
const series *series_with_steps(const section *in);
void write_steps(const page *out, const section *in);
bool write_derived_steps(const result_set *s, const char *folder, error *e);

/* ranking.c: the user's variants in order of speed, if there are several or one is lenient. */
void write_ranking(const page *out, const section *in);

/* findings.c: each of these rows against the one before it. */
void write_findings(const page *out, const section *in, const series *const rows[], size_t count);
