/* The report's answers, in sentences. Every number and every comparative in them comes from the rows. */
#pragma once

#include "report/page.h"
#include "report/study.h"

/* crossover.c: from which size the GPU wins, and how much reuse repays a transfer. */
void write_crossovers(const page *out, const study *s);

/* sources.c: the speedup as a product of the compiler, SIMD, threads and the GPU; and sources.csv. */
void write_sources(const page *out, const study *s);
bool has_sources(const section *in);
bool write_derived_sources(const study *s, const char *folder, error *e);

/* roofline.c: each row's share of its ceiling; and roofline.csv. */
void write_ceilings(const page *out, const study *s);
bool has_roofline(const section *in);
bool write_derived_roofline(const study *s, const char *folder, error *e);

/* effects.c: what the block size and the order of adding do. */
void write_effects(const page *out, const study *s);
