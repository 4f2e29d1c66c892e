/* Fills in the hooks of a workload that a reference defines. A matrix product has some of its own. */
#include "reference/reference.h"

#include "reference/inputs/fill.h"
#include "reference/judge/judge.h"
#include "reference/product/product.h"
#include "reference/size.h"
#include <sys/param.h>

/* The footprint counts an output that is also read twice, as it should be. */
static size_t bytes_moved(const problem *p) {
    return reference_of(p)->traits.reads_a_part ? 0 : footprint(p);
}

#define NO_PIECES "calls of the reference on pieces of its arrays do not make up the whole"
static const call_hooks in_pieces = {reference_arguments, reference_length, bytes_moved,
                                     reference_split,     reference_share,  .part = part_of};
static const call_hooks in_one_piece = {
    reference_arguments, reference_length,          bytes_moved,
    .part = part_of,     .not_threaded = NO_PIECES, .not_streamed = NO_PIECES};

static const answer_hooks reference_answers = {reference_fill,   reference_expect, reference_change,
                                               reference_words,  reference_tidy,   reference_judge,
                                               reference_verify, sum_error};

static array_info array_of(const reference *r, size_t number) {
    const isalab_parameter *x = described_parameter(r, number);
    bool is_result = number == THE_FUNCTION(r);
    return (array_info){
        is_result ? "result" : x->name,           (element_type)x->type,
        x->record.count ? &x->record : NULL,      .is_output = r->traits.parameters[number].is_output,
        .is_string = x->marks & ISALAB_IS_STRING, .is_result = is_result};
}

/* An output that is also read has a second array, which holds what it starts as. */
static void list_arrays(reference *r) {
    workload *w = &r->workload;
    size_t count = 0;
    memset(w->arrays, 0, sizeof w->arrays);
    for (size_t i = 0; i <= THE_FUNCTION(r); i++)
        if (i < THE_FUNCTION(r) ? described_parameter(r, i)->marks & ISALAB_IS_ARRAY
                                : w->returns == A_STRUCT) {
            r->parameter_of[count] = i;
            w->arrays[count++] = array_of(r, i);
        }
    for (size_t array = 0, given = count; array < given; array++)
        if (r->traits.parameters[r->parameter_of[array]].is_also_read) {
            r->parameter_of[count] = r->parameter_of[array];
            w->arrays[count] = w->arrays[array];
            w->arrays[count].is_output = false;
            w->arrays[array].reset_from = count++;
        }
}

static unsigned datasets_of(const reference *r) {
    const traits *t = &r->traits;
    const workload *w = &r->workload;
    unsigned datasets = 1u << DATA_ZEROS | 1u << DATA_REAL | 1u << DATA_DRAWN;
    bool takes_zeros = true, is_a_sum = w->returns == A_NUMBER && t->split != NO_SPLIT && !writes_arrays(w);
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        takes_zeros = takes_zeros && !t->parameters[i].lacks_zeros;
    if (!count_marked(r, ISALAB_HOLDS_BITS))
        datasets |= (unsigned)!(t->dropped_exponents >> LARGE_STEP & 1) << DATA_LARGE |
                    (unsigned)!(t->dropped_exponents >> TINY_STEP & 1) << DATA_TINY |
                    (unsigned)takes_zeros << DATA_SPARSE;
    if (r->described->is_product)
        return datasets | 1u << DATA_WIDE | 1u << DATA_UNEVEN |
               (unsigned)t->has_special_products << DATA_SPECIAL;
    return datasets | (unsigned)(is_a_sum && w->rank == 1) << DATA_UNIFORM |
           (unsigned)(count_marked(r, ISALAB_IS_SPECIAL) > 0) << DATA_SPECIAL |
           (unsigned)t->has_timed_recipe << DATA_TIMED;
}

void reference_apply_traits(reference *r) {
    workload *w = &r->workload;
    const isalab_reference *d = r->described;
    list_arrays(r);
    for (size_t i = 0; i < w->rank; i++)
        w->dimensions[i].least = MAX(w->dimensions[i].least, r->traits.least[i]);
    w->calls = r->traits.split == NO_SPLIT ? &in_one_piece : &in_pieces;
    w->answers = d->is_product ? &product_answers : &reference_answers;
    w->datasets = datasets_of(r);
    w->telling_draws = TABLED_DRAWS + PLANT_LANES * r->traits.plant_count;
    /* Whole numbers leave most bits 0, which saves power, and so can flatter a product on a chip that runs at
     * its power limit. */
    w->timed_data = d->is_product ? DATA_REAL : r->traits.has_timed_recipe ? DATA_TIMED : DATA_EXACT;
    r->about = d->about ? text_of("%s", d->about) : text_of("The reference is %s.", d->declaration);
    r->inputs = d->is_product ? text_of(PRODUCT_INPUTS) : timed_inputs_text(r);
    w->about = r->about.s;
    w->inputs = r->inputs.s;
}
