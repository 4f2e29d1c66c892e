/* The reports. Each of these reads results and nothing else, so a GPU's run can be reported on any machine.
 */
#pragma once

#include "base/error.h"
#include "report/page.h"

struct result_set;

/* `isalab study` writes its pages here, under a report's root. */
#define STUDY_PAGES "docs/studies"

/* Writes what a benchmark's report has in place of the lab. Returns false if there was nothing to write. */
typedef bool targets_writer(const page *out, const struct result_set *s);

/* Writes report.md, appendix.md, report.html and the figures under root. The derived files go into the
 * folder, or for several folders into root. */
bool write_report(const char *const folders[], size_t count, const char *root, targets_writer *write_targets,
                  error *e);
/* Does the same for a typed table of mean times, all under root. `size` is as for typed_load. */
bool write_typed_report(const char *path, size_t size, const char *root, error *e);

/* Sets each later folder against the first, on standard output and under root. It fails if a cell is slower
 * by more than `tolerance`, a fraction; NaN tolerates anything. */
bool write_contrast(const char *const folders[], size_t count, const char *root, double tolerance, error *e);

/* Prints the lab's tables, with which a run ends. */
bool print_lab_tables(const char *folder, error *e);
/* Writes summary.csv into a run's folder. */
bool write_summary_file(const char *folder, error *e);
