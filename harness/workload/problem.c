/* A problem's sizes, shares and names. Most come from its workload's hooks, and have a default here. */
#include "workload/problem.h"

#include "workload/shape.h"
#include "workload/workload.h"
#include <stdio.h>
#include <sys/param.h>

const char *const dataset_names[DATASET_COUNT] = {"exact",   "zeros", "real",    "large",  "tiny",  "sparse",
                                                  "uniform", "wide",  "special", "uneven", "drawn", "timed"};

void problem_choose(problem *p, const problem_choice *choice) {
    static const problem_choice by_size;
    if (!p->workload->problems->choose)
        return;
    choice = choice ? choice : &by_size;
    p->shape_is_given = choice->shape.rank > 0;
    p->workload->problems->choose(p, choice);
}

void problem_choose_shape(problem *p, isalab_shape shape) {
    problem_choose(p, &(problem_choice){.shape = shape});
}

void problem_fill(problem *p, void (*fill_spans)(problem *p)) {
    const answer_hooks *answers = p->workload->answers;
    for (p->redraws = 0;; p->redraws++) {
        fill_spans(p);
        if (!answers->expect || answers->expect(p))
            return;
    }
}

uint32_t input_seed(const problem *p) {
    return p->seed + p->change;
}

text case_text(const problem *p) {
    return text_of(p->workload->cases[1] && p->case_name ? "%s %s" : "%s", p->workload->name, p->case_name);
}

text problem_name(const problem *p) {
    if (p->workload->problems->name)
        return p->workload->problems->name(p);
    return p->shape.rank > 1 ? shape_text(&p->shape) : size_text(p->n);
}

static void print_element(const problem *p, size_t array, size_t index) {
    bool is_struct = p->workload->arrays[array].record;
    fputs(is_struct ? "{" : "", stdout);
    for (size_t k = 0; k < field_count(p, array); k++) {
        const element_field f = field_at(p, array, k);
        const char *number = (char *)p->arrays[array] + index * f.stride + f.offset;
        printf("%s%s", k ? ", " : "", element_text(f.type, element_load(f.type, number)).s);
    }
    fputs(is_struct ? "}" : "", stdout);
}

/* An output that is also read is printed as the array that it is reset from. */
void print_input_arrays(const problem *p, size_t first) {
    for (size_t array = 0; array < array_count(p->workload); array++) {
        size_t length = length_of(p, array) - first;
        if (p->workload->arrays[array].is_output || p->workload->arrays[array].is_index)
            continue;
        printf("    %s = {", p->workload->arrays[array].name);
        for (size_t i = 0; i < length && i < ITEMS_PRINTED; i++) {
            fputs(i ? ", " : "", stdout);
            print_element(p, array, first + i);
        }
        puts(length > ITEMS_PRINTED ? ", ...}" : "}");
    }
}

bool returns_value(const problem *p) {
    return p->workload->returns == A_NUMBER || (p->workload->returns == A_NUMBER_ON_THE_CPU && !p->on_gpu);
}

element_type result_type(const problem *p) {
    return resolved(p->workload->result.type, p->type);
}

element_type flop_type(const problem *p) {
    element_type widest = p->workload->returns && is_float(result_type(p)) ? result_type(p) : p->type;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (is_float(array_type(p, i)) && widest != F64)
            widest = array_type(p, i);
    return widest;
}

element_type array_type(const problem *p, size_t array) {
    return resolved(p->workload->arrays[array].type, p->type);
}

size_t element_bytes(const problem *p, size_t array) {
    const isalab_record *record = p->workload->arrays[array].record;
    return record ? record->bytes : type_size(array_type(p, array));
}

size_t alignment_count(const problem *p, size_t array) {
    return MAX(CACHE_LINE / element_bytes(p, array), 2);
}

size_t field_count(const problem *p, size_t array) {
    const isalab_record *record = p->workload->arrays[array].record;
    return record ? record->count : 1;
}

element_field field_at(const problem *p, size_t array, size_t number) {
    const isalab_record *record = p->workload->arrays[array].record;
    if (!record)
        return (element_field){"", array_type(p, array), 0, element_bytes(p, array)};
    const isalab_field *f = &record->fields[number];
    return (element_field){f->name, (element_type)f->type, f->offset, record->bytes};
}

text element_name(const problem *p, size_t array, size_t index, const element_field *f) {
    const array_info *x = &p->workload->arrays[array];
    return x->is_result ? text_of("%s%s", x->name, f->name) : text_of("%s[%zu]%s", x->name, index, f->name);
}

size_t array_bytes(const problem *p) {
    return p->n * type_size(p->type);
}

size_t length_of(const problem *p, size_t array) {
    return p->workload->calls->length ? p->workload->calls->length(p, array) : p->n;
}

size_t bytes_of(const problem *p, size_t array) {
    return length_of(p, array) * element_bytes(p, array);
}

size_t useful_bytes(const problem *p) {
    return (p->workload->calls->useful_bytes ? p->workload->calls->useful_bytes : footprint)(p);
}

span split_of(const problem *p, size_t part, size_t parts) {
    return (p->workload->calls->split ? p->workload->calls->split : split_evenly)(p, part, parts);
}

span whole_span(const problem *p) {
    return split_of(p, 0, 1);
}

span array_share(const problem *p, size_t array, span s) {
    if (p->workload->calls->share)
        return p->workload->calls->share(p, array, s);
    exact_sum length = length_of(p, array);
    if (p->n == 0)
        return (span){0, (size_t)length};
    size_t first = (size_t)(length * s.first / p->n);
    return (span){first, (size_t)(length * (s.first + s.count) / p->n) - first};
}

span array_share_in_bytes(const problem *p, size_t array, span s) {
    span elements = array_share(p, array, s);
    size_t size = element_bytes(p, array);
    return (span){elements.first * size, elements.count * size};
}

size_t footprint(const problem *p) {
    size_t bytes = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        bytes += bytes_of(p, i);
    return bytes;
}

size_t reset_source(const problem *p, size_t array) {
    if (p->in_place && array == 1)
        return 0;
    return p->workload->arrays[array].reset_from ? p->workload->arrays[array].reset_from : NOT_RESET;
}

bool is_only_written(const problem *p, size_t array) {
    return p->workload->arrays[array].is_output && reset_source(p, array) == NOT_RESET;
}

bool is_reset_source(const problem *p, size_t array) {
    return (p->in_place && array == 0) || array >= kernel_array_count(p->workload);
}

bool is_reset(const problem *p) {
    return p->in_place || kernel_array_count(p->workload) < array_count(p->workload);
}

void reset_outputs(const problem *p) {
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (reset_source(p, i) != NOT_RESET)
            memcpy(p->arrays[i], p->arrays[reset_source(p, i)], bytes_of(p, i));
}

double element_at(const problem *p, size_t array, size_t index) {
    element_type type = array_type(p, array);
    return element_value(type, (const char *)p->arrays[array] + index * type_size(type));
}

span split_evenly(const problem *p, size_t part, size_t parts) {
    return split_in_units(p->n, CACHE_LINE / type_size(p->type), part, parts);
}

uintptr_t element_address(const problem *p, const void *array, size_t index) {
    return (uintptr_t)array + index * type_size(p->type);
}

uintptr_t keep_for_call(uint64_t arguments[], const void *value, size_t bytes) {
    assert(bytes <= MOST_KEPT_WORDS * sizeof *arguments);
    return (uintptr_t)memcpy(arguments + MAX_PARAMETERS, value, bytes);
}
