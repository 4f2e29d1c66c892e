/* This folder holds what only the project's own pages need: the benchmark with its speed targets, the case
 * studies, and the original lab. It builds on the course tool, in which only cli/main.c knows of it. */
#pragma once

#include "plan/preset.h"
#include "report/report.h"

/* presets.c: what --bench and --study measure. */
extern const preset bench_preset, study_preset;

/* scoreboard.c: the tuned variants against their peers and their targets. */
targets_writer write_scoreboard;
bool print_scoreboard(const char *folder, error *e);
/* target_summary.c: prints each speed target beside its figure, as Markdown. */
bool print_target_summary(const char *folder, error *e);

/* pages/: writes a page under root for each case study in the folder, and names it on standard output. */
bool write_case_studies(const char *folder, const char *root, error *e);
/* original.c: writes the report of the original lab's table, with its claims checked and a run beside it. */
bool write_reproduction(const char *folder, const char *root, error *e);
