#include "workloads/workload.h"

#include "base/alloc.h"

const char *const type_names[TYPE_COUNT] = {"i32", "f32", "f64"};

static const workload **workloads;
static size_t workload_count;

void workload_register(const workload *w) {
    const workload **slot = APPEND(workloads, workload_count);
    for (; slot > workloads && slot[-1]->order > w->order; slot--)
        slot[0] = slot[-1];
    *slot = w;
}

const workload *workload_at(size_t index) {
    return index < workload_count ? workloads[index] : NULL;
}

const workload *workload_named(const char *name) {
    for (size_t i = 0; i < workload_count; i++)
        if (same(workloads[i]->name, name))
            return workloads[i];
    return NULL;
}

const workload *yardstick_workload(const workload *w) {
    return w && w->yardstick ? workload_named(w->yardstick) : NULL;
}

text workload_names(void) {
    text names = {""};
    for (size_t i = 0; i < workload_count; i++)
        text_join(&names, ", ", workloads[i]->name);
    return names;
}

element_type type_named(const char *name) {
    element_type type = I32;
    while (type < TYPE_COUNT && !same(type_names[type], name))
        type++;
    return type;
}

bool is_for_case(const target *t, const char *case_name) {
    return !t->case_name || same(t->case_name, case_name);
}

target target_of(const workload *w, const char *case_name, element_type type, size_t n) {
    for (const target *t = w ? w->targets : NULL; t && t->n; t++)
        if (t->n == n && t->type == type && is_for_case(t, case_name))
            return *t;
    return (target){0};
}

bool names_as_rival(const target *t, const char *variant_name) {
    for (const rivalry *r = t->rivalries; r < t->rivalries + MOST_RIVALRIES && r->ours; r++)
        if (same(r->ours, variant_name) || same(r->theirs, variant_name))
            return true;
    return false;
}

text case_text(const problem *p) {
    return text_of(p->workload->cases[1] && p->case_name ? "%s %s" : "%s", p->workload->name, p->case_name);
}

bool takes_type(const workload *w, element_type type) {
    return !(w->types_left_out >> type & 1);
}

size_t array_count(const workload *w) {
    size_t count = 0;
    while (count < MAX_ARRAYS && w->arrays[count].name)
        count++;
    return count;
}

bool writes_arrays(const workload *w) {
    return w->verify != NULL;
}

bool returns_value(const problem *p) {
    return p->workload->judge && !(p->on_gpu && p->workload->returns_on_cpu_alone);
}

size_t array_bytes(const problem *p) {
    return p->n * type_size(p->type);
}

bool can_be_streamed(const workload *w) {
    return !w->cooperate && !w->length;
}

size_t length_of(const problem *p, size_t array) {
    return p->workload->length ? p->workload->length(p, array) : p->n;
}

size_t bytes_of(const problem *p, size_t array) {
    return length_of(p, array) * type_size(p->type);
}

span array_share(const problem *p, size_t array, span s) {
    exact_sum length = length_of(p, array);
    if (p->n == 0)
        return (span){0, (size_t)length};
    size_t first = (size_t)(length * s.first / p->n);
    return (span){first, (size_t)(length * (s.first + s.count) / p->n) - first};
}

span array_share_in_bytes(const problem *p, size_t array, span s) {
    span elements = array_share(p, array, s);
    return (span){elements.first * type_size(p->type), elements.count * type_size(p->type)};
}

size_t footprint(const problem *p) {
    size_t bytes = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        bytes += bytes_of(p, i);
    return bytes;
}

bool is_reset(const problem *p) {
    return p->in_place || p->workload->adds_onto;
}

size_t reset_source(const problem *p) {
    return p->in_place ? 0 : p->workload->adds_onto;
}

/* In short pieces, which memcpy leaves in the cache. */
void reset_share(const problem *p, span s) {
    const span bytes = array_share_in_bytes(p, 1, s);
    const size_t piece = 64 << 10, end = bytes.first + bytes.count;
    for (size_t at = bytes.first; at < end; at += piece)
        memcpy((char *)p->arrays[1] + at, (char *)p->arrays[reset_source(p)] + at,
               end - at < piece ? end - at : piece);
}

typedef union {
    int32_t i32;
    float f32;
    double f64;
    uintptr_t bits;
} any_element;

double element_value(element_type type, const void *element) {
    any_element e = {.bits = 0};
    memcpy(&e, element, type_size(type));
    return type == I32 ? e.i32 : type == F32 ? (double)e.f32 : e.f64;
}

double element_at(const problem *p, size_t array, size_t index) {
    return element_value(p->type, (const char *)p->arrays[array] + index * type_size(p->type));
}

uintptr_t element_bits(element_type type, double value) {
    any_element e = {.bits = 0};
    if (type == I32)
        e.i32 = (int32_t)(int64_t)value;
    else if (type == F32)
        e.f32 = (float)value;
    else
        e.f64 = value;
    return e.bits;
}

span split_evenly(const problem *p, size_t part, size_t parts) {
    size_t per_line = 64 / type_size(p->type);
    size_t lines = p->n / per_line;
    size_t first = lines * part / parts * per_line;
    size_t end = part + 1 == parts ? p->n : lines * (part + 1) / parts * per_line;
    return (span){first, end - first};
}

uintptr_t element_address(const problem *p, const void *array, size_t index) {
    return (uintptr_t)array + index * type_size(p->type);
}

uintptr_t keep_for_call(uintptr_t arguments[], const void *value, size_t bytes) {
    assert(bytes <= KEPT_WORDS * sizeof *arguments);
    return (uintptr_t)memcpy(arguments + MAX_ARGUMENTS, value, bytes);
}
