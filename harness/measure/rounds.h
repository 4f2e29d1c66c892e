/* The timed rounds of a batch, with those that replace disturbed ones. */
#pragma once

#include "measure/turn.h"

/* Leaves each candidate's runs in its outcome, with the rounds that were set aside after them. */
void run_rounds(batch *b);
