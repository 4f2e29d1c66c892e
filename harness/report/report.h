/* Each of these reads results and nothing else, so a GPU's run can be reported on any machine. */
#pragma once

#include "base/error.h"
#include <stddef.h>

/* Writes report.md and its figures under root. The derived files go into the folder, or for several into
 * root. */
bool write_report(const char *const folders[], size_t count, const char *root, error *e);
/* typed_report.c: the same for a table of mean times, all under root. `size` is as for typed_load. */
bool write_typed_report(const char *path, size_t size, const char *root, error *e);
/* original.c: that for the original lab's table, with its claims checked and this run beside it. */
bool write_reproduction(const char *folder, const char *root, error *e);

/* contrast.c: each later folder against the first, on standard output and under root. It fails if a cell is
 * slower by more than `tolerance`, a fraction; NaN tolerates anything. */
bool write_contrast(const char *const folders[], size_t count, const char *root, double tolerance, error *e);

/* Parts of the report, on standard output. */
bool print_lab_tables(const char *folder, error *e);
bool print_bench(const char *folder, error *e);
/* target_summary.c: each speed target beside its figure, as Markdown. */
bool print_targets(const char *folder, error *e);
