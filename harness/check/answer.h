/* Whether a kernel's answer is right: the one judgement behind both `check` and `run`. */
#pragma once

#include "workload/workload.h"

/* Working out an answer may call the reference several times: on other draws, and in other roundings. So it
 * gets this many times the limit of a kernel's call. */
enum { MOST_JUDGING_CALLS = 4 };

/* True also for a workload that returns no value. It sets f->cause only if it knows one. */
bool result_is_right(const problem *p, uint64_t result, fault *f);

/* Tidies the result and the outputs, and judges both. `verify` does that for all of the outputs, in whatever
 * shares it likes. */
bool answer_is_right(const problem *p, uint64_t result, bool (*verify)(const problem *p, text *why),
                     fault *f);

/* What the inputs hold, in words; "" if the workload does not say. */
text data_text(const problem *p);
