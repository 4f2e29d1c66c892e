/* Each of these reads a results folder and nothing else, so a GPU's run can be reported on any machine. */
#pragma once

#include "base/error.h"

/* Writes the derived files into the folder, and report.md and its figures under root. */
bool write_report(const char *folder, const char *root, error *e);

/* Parts of the report, on standard output. */
bool print_lab_tables(const char *folder, error *e);
bool print_bench(const char *folder, error *e);
