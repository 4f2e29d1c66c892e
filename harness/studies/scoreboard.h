/* The words for a score, which the scoreboard and the summary of targets share. */
#pragma once

#include "report/page.h"
#include "studies/scores.h"

typedef struct {
    text measure;   /* "speed over the best peer" */
    text figure;    /* "1.067" */
    text threshold; /* "1.08", or "at most 1.00" */
} score_words;

score_words words_for(const score *s);
/* Writes "Targets met: 19 of 22.", or nothing if there are none. */
void write_tally(const page *out, const score_list *scores);
