/* Lays out an answer, and calls the reference to fill it in. */
#include "reference/judge/oracle.h"

#include "base/alloc.h"
#include <stdlib.h>
#include <sys/param.h>

/* A line more is left after each output, for a reference whose index another rounding mode takes one too far.
 */
static size_t padded(size_t bytes) {
    return roundup(bytes, (size_t)CACHE_LINE) + CACHE_LINE;
}

static void *allocate_lines(size_t bytes) {
    return allocate_aligned(CACHE_LINE, bytes);
}

static void add_column(expectation *x, size_t array, element_field f, size_t length) {
    x->columns[x->column_count++] =
        (output_column){array, f, length, x->starts[array] + f.offset, .marks = x->numbers};
    x->numbers += length;
}

static expectation *new_expectation(const problem *p) {
    expectation form = {*p, .lock = PTHREAD_MUTEX_INITIALIZER};
    size_t columns = 1, numbers = 1;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output) {
            form.starts[i] = form.answer_bytes;
            form.answer_bytes += padded(bytes_of(p, i));
            columns += field_count(p, i);
            numbers += field_count(p, i) * length_of(p, i);
        }
    form.starts[THE_RESULT] = form.answer_bytes;
    form.answer_bytes += CACHE_LINE;
    size_t head = padded(sizeof form + columns * sizeof(output_column));
    expectation *x = allocate_lines(head + form.answer_bytes + numbers);
    *x = form;
    x->answer = (char *)x + head;
    x->unsteady = (unsigned char *)x->answer + x->answer_bytes;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++)
        for (size_t k = 0; k < field_count(p, i) && p->workload->arrays[i].is_output; k++)
            add_column(x, i, field_at(p, i, k), length_of(p, i));
    if (returns_value(p))
        add_column(x, THE_RESULT, (element_field){"", result_type(p), 0, type_size(result_type(p))}, 1);
    return x;
}

char *new_answer(const expectation *x) {
    return allocate_lines(x->answer_bytes);
}

static problem with_outputs_in(const expectation *x, const problem *p, char *answer) {
    problem own = *p;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++) {
        if (!p->workload->arrays[i].is_output)
            continue;
        own.arrays[i] = answer + x->starts[i];
        if (reset_source(p, i) == NOT_RESET)
            memset(own.arrays[i], POISON, bytes_of(p, i));
        else
            memcpy(own.arrays[i], p->arrays[reset_source(p, i)], bytes_of(p, i));
    }
    return own;
}

call_end work_out(const expectation *x, const problem *p, int build, int rounding, char *answer) {
    const problem own = with_outputs_in(x, p, answer);
    call_end end = try_reference(&own, build, rounding);
    memcpy(answer + x->starts[THE_RESULT], &end.result, sizeof end.result);
    return end;
}

/* What follows an overflow depends on the order of the work. But integers alone wrap alike in every order, so
 * they are judged where no data avoids that. */
bool is_an_answer(const problem *p, const recipe *r, const call_end *end) {
    bool may_wrap = !has_floats(p->workload, p->type) && (reference_of(p)->traits.wraps || r->is_last);
    bool has_nans = r->texture == SPECIALS || count_marked(reference_of(p), ISALAB_HOLDS_BITS);
    return !end->signal &&
           !(end->flags & (FE_DIVBYZERO | (has_nans ? 0 : FE_INVALID) | (may_wrap ? 0 : FE_OVERFLOW)));
}

/* Drawn data may divide by zero, or break what the reference asserts. Any other crash, or one on
 * all data, is the reference's own
 * mistake, and ends the worker where it happens. */
expectation *expectation_of(const problem *p) {
    expectation *x = new_expectation(p);
    const recipe r = recipe_of(p);
    const call_end end = work_out(x, p, ISALAB_ORACLE, FE_TONEAREST, x->answer);
    if (end.signal && (!is_refusal(end.signal) || r.is_last)) {
        const problem own = with_outputs_in(x, p, x->answer);
        call_reference(&own, ISALAB_ORACLE);
    }
    x->flags = end.flags;
    x->has_answer = is_an_answer(p, &r, &end);
    return x;
}

void allocate_arrays(problem *p) {
    for (size_t i = 0; i < array_count(p->workload); i++)
        p->arrays[i] = allocate_lines(padded(bytes_of(p, i)));
}

void free_arrays(problem *p) {
    for (size_t i = 0; i < array_count(p->workload); i++)
        free(p->arrays[i]);
}

#define LOAD_EACH(Number)                                                                                    \
    for (size_t i = 0; i < count; i++) {                                                                     \
        Number number;                                                                                       \
        memcpy(&number, (const char *)first + i * stride, sizeof number);                                    \
        values[i] = (double)number;                                                                          \
    }

/* Much of a check is spent here, so floats have loops of their own, and the one for plain arrays vectorises.
 */
void load_values(element_type type, const void *first, size_t stride, size_t count, double values[]) {
    if (type == F64 && stride == sizeof(double))
        memcpy(values, first, count * sizeof *values);
    else if (type == F32 && stride == sizeof(float))
        for (size_t i = 0; i < count; i++)
            values[i] = (double)((const float *)first)[i];
    else if (type == F64)
        LOAD_EACH(double)
    else if (type == F32)
        LOAD_EACH(float)
    else
        for (size_t i = 0; i < count; i++)
            values[i] = element_value(type, (const char *)first + i * stride);
}

double poison_value(element_type type) {
    return element_value(type, &(uint64_t){POISONED_BITS});
}
