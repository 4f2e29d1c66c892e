/* Compares a kernel's answer with the reference's, a column at a time, and words the first difference. */
#include "reference/judge/judge.h"

#include "reference/judge/allowance.h"
#include "reference/size.h"
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

/* A large problem that splits keeps no copy of its right outputs: they are made again, a chunk at a time. */
enum { LARGEST_WHOLE = 1 << 21, CHUNK = 1 << 15 };

static bool is_chunked(const problem *p) {
    return reference_of(p)->traits.split != NO_SPLIT && p->workload->returns == NOTHING &&
           p->n > LARGEST_WHOLE;
}

static size_t chunk_extent(const problem *p) {
    return MAX(whole_span(p).count / (p->n / CHUNK), 1);
}

/* The right answer and one other, and a mark for each number. */
size_t judging_bytes(const problem *p) {
    size_t bytes = 0;
    for (size_t i = 0; !is_chunked(p) && i < array_count(p->workload); i++)
        bytes +=
            p->workload->arrays[i].is_output ? 2 * bytes_of(p, i) + length_of(p, i) * field_count(p, i) : 0;
    return bytes;
}

bool reference_expect(problem *p) {
    free(p->expected);
    p->expected = NULL;
    call_stage(p, ISALAB_O2, ISALAB_BEFORE, &(uint64_t){0});
    if (p->data == DATA_UNIFORM) {
        p->expected = truth_of(p);
        return true;
    }
    problem judged = is_chunked(p) ? part_of(p, (span){0, chunk_extent(p)}) : *p;
    p->expected = expectation_of(&judged);
    return p->expected->has_answer || recipe_of(p).is_last;
}

bool reference_tidy(const problem *p, uint64_t *result, text *why) {
    const char *name = reference_of(p)->described->stage_names[ISALAB_AFTER];
    const call_end end = name ? try_stage(p, ISALAB_AFTER, *result) : (call_end){.result = *result};
    if (end.signal)
        *why = text_of("gave an answer on which %s crashed (%s)", name, strsignal(end.signal));
    *result = end.result;
    return !end.signal;
}

static bool is_bitwise(const problem *p) {
    return count_marked(reference_of(p), ISALAB_HOLDS_BITS);
}

/* A kernel's column beside the reference's, under the allowance as it stands. */
typedef struct {
    const expectation *expectation;
    output_column column;
    const char *found, *expected; /* the number in element 0 of each */
    double allowance;
    bool may_overflow;
    bool has_marks; /* `unsteady` is in use */
    size_t spare;   /* how many more integers may be off by the allowance */
} comparison;

static bool is_unsteady(const comparison *c, size_t index) {
    return c->has_marks && c->expectation->unsteady[c->column.marks + index];
}

static bool is_excused(const comparison *c, size_t index, double expected, double found) {
    return (isnan(found) && (isnan(expected) || c->column.is_noise)) ||
           (!isfinite(found) && c->may_overflow) ||
           (is_unsteady(c, index) && found != poison_value(c->column.field.type));
}

/* These two return the first of so many elements that is wrong, or else their end. On exact data, filler is
 * near nothing but itself; a real value could equal it by chance. */
static size_t first_distant(const comparison *c, size_t first, size_t count) {
    const element_field *f = &c->column.field;
    const double poison = is_exact(c->expectation->problem.data) ? poison_value(f->type) : (double)NAN;
    const double relative = last_places(f->type);
    double ours[VALUES_A_BATCH], theirs[VALUES_A_BATCH];
    load_values(f->type, c->expected + first * f->stride, f->stride, count, ours);
    load_values(f->type, c->found + first * f->stride, f->stride, count, theirs);
    for (size_t i = 0; i < count; i++) {
        double a = ours[i], b = theirs[i];
        bool is_near =
            fabs(a - b) <= c->allowance + relative * fabs(a) && isfinite(a) && a != poison && b != poison;
        if (!is_near && a != b && !is_excused(c, first + i, a, b))
            return first + i;
    }
    return first + count;
}

/* An integer that comes from floats is not judged where rounding moves it. Some others may be off by as much
 * as those, but most cannot be. */
static size_t first_other(comparison *c, size_t first, size_t count) {
    const element_field *f = &c->column.field;
    for (size_t i = first; i < first + count; i++) {
        const char *found = c->found + i * f->stride, *expected = c->expected + i * f->stride;
        if (memcmp(found, expected, type_size(f->type)) == 0 || is_unsteady(c, i))
            continue;
        if (c->allowance == 0 || !c->spare ||
            fabs(element_value(f->type, found) - element_value(f->type, expected)) > c->allowance)
            return i;
        c->spare--;
    }
    return first + count;
}

static size_t first_wrong_so_far(comparison *c, span s) {
    const element_field *f = &c->column.field;
    const problem *p = &c->expectation->problem;
    bool by_value = is_float(f->type) && !is_bitwise(p);
    c->allowance = is_float(f->type) && !by_value ? 0 : c->allowance;
    c->has_marks = c->has_marks && !is_bitwise(p);
    c->spare = tolerance_of(p) > 0 ? s.count : s.count / 8 + 2;
    for (size_t first = s.first, end = s.first + s.count; first < end; first += VALUES_A_BATCH) {
        size_t count = MIN(end - first, VALUES_A_BATCH), at = first * f->stride;
        if (memcmp(c->found + at, c->expected + at, (count - 1) * f->stride + type_size(f->type)) == 0)
            continue;
        size_t wrong = by_value ? first_distant(c, first, count) : first_other(c, first, count);
        if (wrong < first + count)
            return wrong;
    }
    return s.first + s.count;
}

/* Returns the end of the span if all are right. Several threads may share an expectation: each widens it only
 * if no other has meanwhile. */
static size_t first_wrong(expectation *x, size_t number, comparison *c, span s) {
    size_t wrong = s.first, end = s.first + s.count;
    for (size_t seen = SIZE_MAX; wrong < end;) {
        pthread_mutex_lock(&x->lock);
        bool is_new = seen != x->widenings || widen(x), has_answer = x->has_answer;
        seen = x->widenings;
        c->column = x->columns[number];
        c->may_overflow = x->may_overflow;
        pthread_mutex_unlock(&x->lock);
        if (!is_new || !has_answer)
            return has_answer ? wrong : end;
        c->allowance = allowance_of(x, &c->column);
        c->has_marks = seen > 0;
        size_t from = is_float(c->column.field.type) ? wrong : s.first; /* `spare` counts from the start */
        wrong = first_wrong_so_far(c, (span){from, end - from});
    }
    return end;
}

static text distance_text(const comparison *c, size_t index) {
    const element_field *f = &c->column.field;
    double expected = element_value(f->type, c->expected + index * f->stride);
    double distance = fabs(element_value(f->type, c->found + index * f->stride) - expected);
    return is_float(f->type) ? allowances_text(distance, c->allowance + last_places(f->type) * fabs(expected))
                             : (text){""};
}

static judgement judge_against(const problem *p, uint64_t result, uint64_t expected) {
    comparison c = {p->expected, .found = (const char *)&result, .expected = (const char *)&expected};
    judgement j = {first_wrong(p->expected, p->expected->column_count - 1, &c, (span){0, 1}) == 1,
                   .expected = expected};
    if (!j.right)
        j.remark = distance_text(&c, 0);
    return j;
}

static bool result_matches(const problem *p, uint64_t result, uint64_t expected) {
    return judge_against(p, result, expected).right;
}

judgement reference_judge(const problem *p, uint64_t result) {
    const expectation *x = p->expected;
    if (p->data == DATA_UNIFORM)
        return (judgement){!isnan(element_value(result_type(p), &result)) || isnan(x->truth),
                           .expected = element_bits(result_type(p), (double)x->truth)};
    judgement j = judge_against(p, result, element_load(result_type(p), x->answer + x->starts[THE_RESULT]));
    if (!j.right)
        j.cause = explain_sum(p, result, result_matches);
    return j;
}

static bool is_poison(element_type type, const void *element) {
    return memcmp(element, &(uint64_t){POISONED_BITS}, type_size(type)) == 0;
}

static text bits_text(element_type type, const char *element) {
    return text_of("0x%0*zx", 2 * (int)type_size(type),
                   (size_t)(element_load(type, element) & UINT64_MAX >> (64 - 8 * type_size(type))));
}

static text what_is_wrong(const problem *p, const comparison *c, size_t index) {
    const element_field *f = &c->column.field;
    size_t source = reset_source(p, c->column.array), at = index * f->stride;
    const char *found = c->found + at, *expected = c->expected + at;
    const char *before = source == NOT_RESET ? NULL : (char *)p->arrays[source] + at + f->offset;
    text should =
        is_bitwise(p) ? bits_text(f->type, expected) : element_text(f->type, element_load(f->type, expected));
    if (!before && type_size(f->type) > 1 && is_poison(f->type, expected))
        return text_of("was written, but the reference leaves it alone");
    if (before ? memcmp(found, before, type_size(f->type)) == 0 : is_poison(f->type, found))
        return text_of("%s; expected %s",
                       before           ? "was left as it was"
                       : f->type == F64 ? "was never written, or only added to"
                                        : "was never written",
                       should.s);
    if (is_bitwise(p))
        return text_of("has the bits %s, expected %s", bits_text(f->type, found).s, should.s);
    return text_of("is %s, expected %s%s", element_text(f->type, element_load(f->type, found)).s, should.s,
                   distance_text(c, index).s);
}

/* `part` is p, or a chunk of it. */
static bool outputs_match(const problem *p, const problem *part, expectation *x, span s, text *why) {
    for (size_t i = 0; i < x->column_count && x->columns[i].array != THE_RESULT; i++) {
        const output_column *own = &x->columns[i];
        const span share = array_share(part, own->array, s);
        char *array = part->arrays[own->array];
        comparison c = {x, .found = array + own->field.offset, .expected = x->answer + own->start};
        size_t wrong = first_wrong(x, i, &c, share);
        if (wrong == share.first + share.count)
            continue;
        size_t offset = (size_t)(array - (char *)p->arrays[own->array]) / own->field.stride;
        *why = text_of("%s %s", element_name(p, own->array, offset + wrong, &own->field).s,
                       what_is_wrong(part, &c, wrong).s);
        return false;
    }
    return true;
}

bool reference_verify(const problem *p, span s, text *why) {
    if (!is_chunked(p))
        return outputs_match(p, p, p->expected, s, why);
    bool right = true;
    for (size_t first = s.first, end = s.first + s.count, most = chunk_extent(p); right && first < end;
         first += most) {
        problem chunk = part_of(p, (span){first, MIN(end - first, most)});
        expectation *x = expectation_of(&chunk);
        right = outputs_match(p, &chunk, x, whole_span(&chunk), why);
        free(x);
    }
    return right;
}
