#include "workloads/problem.h"

#include "workloads/workload.h"

text case_text(const problem *p) {
    return text_of(p->workload->cases[1] && p->case_name ? "%s %s" : "%s", p->workload->name, p->case_name);
}

bool returns_value(const problem *p) {
    return p->workload->judge && !(p->on_gpu && p->workload->returns_on_cpu_alone);
}

size_t array_bytes(const problem *p) {
    return p->n * type_size(p->type);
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

double element_at(const problem *p, size_t array, size_t index) {
    return element_value(p->type, (const char *)p->arrays[array] + index * type_size(p->type));
}

span split_evenly(const problem *p, size_t part, size_t parts) {
    size_t per_line = CACHE_LINE / type_size(p->type);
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
