/* The report's answers, in sentences. These files only choose the words: findings/ works out what is true. */
#pragma once

#include "report/topic.h"

/* Each is in the file that has its name. every_crossover_topic has the sizes that crossover_topic leaves out.
 */
extern const topic summary_topic, why_topic, crossover_topic, every_crossover_topic, sources_topic,
    ceilings_topic;

/* opening.c: the machines, and how the runs were made. */
void write_opening(const page *out, const result_set *s);
/* crossover.c: an item of a list, which says from which size the GPU's fastest row in this mode wins. */
void write_verdict(const page *out, const section *in, memory_mode mode, const char *opening);
/* why.c: every profile in full. */
void write_every_profile(const page *out, const result_set *s);
/* blocks.c */
void write_block_effects(const page *out, const result_set *s);
/* correctness.c */
void write_correctness(const page *out, const result_set *s);
