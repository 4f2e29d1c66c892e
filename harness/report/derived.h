/* The files that `report` derives, and the only ones that gnuplot reads. Their fields are never quoted. */
#pragma once

#include "report/study.h"

/* summary.csv, speedup.csv and peers.csv: the numbers. */
bool write_derived_numbers(const study *s, const char *folder, error *e);
/* series.csv and marks.csv: how to draw them. */
bool write_derived_layout(const study *s, const char *folder, error *e);

/* For those two. Writes a file from its header and the rows of each section. */
bool write_derived(const study *s, const char *folder, const char *name, const char *header,
                   void (*write_rows)(FILE *, const study *, const section *), error *e);
/* Without the characters that would need quotes in CSV, or start a formula or a comment. */
text plain(const char *field);
