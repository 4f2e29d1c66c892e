/* A reference's inputs. Each element is drawn from its index and the recipe, so any thread can make any part.
 */
#pragma once

#include "reference/inputs/values.h"

/* What one field of an array holds. */
typedef struct {
    distribution values;
    bool is_sparse;  /* it has those at a few places, and is as near to 0 as they come elsewhere */
    size_t plant_at; /* or SIZE_MAX */
    long double plant;
} contents;

contents contents_of(const problem *p, const recipe *r, size_t array, size_t field_number);

/* Writes a span of one of p's arrays. */
void draw_array(const problem *p, const recipe *r, size_t array, span s);
/* Sets p's scalars, given its dimensions. They stay the same when its arrays are filled again. On the timed
 * data, an integer with `values` is the middle of its range, unless a shape was given. */
void draw_scalars(problem *p);

/* Hooks. The inputs are whole only once `before` has been called. */
exact_sum reference_fill(const problem *p, span s);
bool reference_change(const problem *p, uint32_t choice, input_change *change);

/* words.c: the hook `describe`, the same for a given recipe, and what the timed arrays hold, for the report.
 */
text reference_words(const problem *p);
text recipe_words(const problem *p, const recipe *r);
text timed_inputs_text(const reference *r);
