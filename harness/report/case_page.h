/* The pages of the case studies, in docs/studies/ under a report's root. */
#pragma once

#include "report/page.h"
#include "report/study.h"
#include "workloads/case_study.h"

/* One for each case study that was measured. The folder must have its derived files. */
bool write_case_pages(const study *s, const char *folder, const char *root, error *e);
/* For report.md: those that exist under this root. */
void link_case_studies(const page *out, const char *root);

/* reported.c: the report's figures beside those of this section, which may be NULL. */
void write_reported(const page *out, const case_study *c, const section *in);
/* ladder.c: what the whole ladder gains; and each variant, with what it does and what it gains. */
void write_answer(const page *out, const section *in);
void write_ladder(const page *out, const section *in);
