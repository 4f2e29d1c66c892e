/* Maps, fills, changes and verifies a problem's arrays, with the whole team. */
#include "measure/arrays.h"

#include "base/alloc.h"
#include "base/system.h"
#include "platform/team.h"
#include <math.h>
#include <stdlib.h>

static const size_t HEADROOM = (size_t)64 << 20; /* for stacks, page tables and libraries */

size_t arrays_offset(const host_arrays *host, size_t array) {
    return host->is_misaligned ? (2 * array + 1) % alignment_count(&host->problem, array) *
                                     element_bytes(&host->problem, array)
                               : 0;
}

bool arrays_fit(const problem *p, size_t extra, text *why) {
    size_t needed = footprint(p) + cost_of(p).judge_bytes + extra + HEADROOM, available = memory_available();
    *why = text_of("needs %s of memory, and %s is available", bytes_text((double)needed).s,
                   bytes_text((double)available).s);
    return needed <= available;
}

static void make_share_huge(void *memory, size_t thread, size_t threads) {
    pages_make_huge(memory, thread, threads);
}

bool arrays_map_beside(const host_arrays *host, pages *memory, size_t bytes, bool is_written) {
    if (!host->is_shared)
        return pages_map(memory, bytes);
    if (!pages_map_shared(memory, bytes, is_written))
        return false;
    team_run(make_share_huge, memory);
    return true;
}

bool arrays_open(host_arrays *host, size_t extra, text *why) {
    problem *p = &host->problem;
    if (!arrays_fit(p, extra, why))
        return false;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        const size_t bytes = arrays_offset(host, i) + bytes_of(p, i);
        if (!arrays_map_beside(host, &host->memory[i], bytes, p->workload->arrays[i].is_output))
            return false;
        p->arrays[i] = host->memory[i].start + arrays_offset(host, i);
    }
    return true;
}

void arrays_close(host_arrays *host) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        unmap_everywhere(&host->memory[i]);
    free(host->problem.expected);
    host->problem.expected = NULL;
}

typedef struct {
    const problem *problem;
    struct {
        exact_sum sum;
        bool wrong;
        text why;
    } * threads;
} shared_work;

static shared_work share(const problem *p, team_job *job) {
    shared_work work = {p, allocate(team_size(), sizeof *work.threads)};
    team_run(job, &work);
    return work;
}

static void fill_share(void *argument, size_t thread, size_t threads) {
    shared_work *work = argument;
    const problem *p = work->problem;
    work->threads[thread].sum = p->workload->answers->fill(p, split_of(p, thread, threads));
}

static void set_inputs_writable(const host_arrays *host, bool writable) {
    for (size_t i = 0; i < array_count(host->problem.workload); i++)
        if (!host->problem.workload->arrays[i].is_output)
            pages_set_writable(&host->memory[i], writable);
}

static void fill_in_shares(problem *p) {
    shared_work work = share(p, fill_share);
    p->sum = 0;
    for (size_t thread = 0; thread < team_size(); thread++)
        p->sum += work.threads[thread].sum;
    free(work.threads);
}

static bool write_number(host_arrays *host, uint64_t bits) {
    memcpy((char *)host->problem.arrays[host->change.array] + host->change.offset, &bits, host->change.bytes);
    return host->problem.workload->answers->expect(&host->problem);
}

void arrays_fill(host_arrays *host, dataset data) {
    host->problem.data = data;
    set_inputs_writable(host, true);
    problem_fill(&host->problem, fill_in_shares);
    if (host->change.bytes)
        write_number(host, host->change.bits);
    set_inputs_writable(host, false);
}

bool arrays_change(host_arrays *host, uint32_t choice) {
    problem *p = &host->problem;
    const answer_hooks *answers = p->workload->answers;
    if (choice && answers->change && answers->change(p, choice, &host->change))
        memcpy(&host->unchanged, (char *)p->arrays[host->change.array] + host->change.offset,
               host->change.bytes);
    if (!host->change.bytes) {
        p->change = choice;
        arrays_fill(host, p->data);
        return true;
    }
    pages_set_writable(&host->memory[host->change.array], true);
    bool has_answer = write_number(host, choice ? host->change.bits : host->unchanged);
    pages_set_writable(&host->memory[host->change.array], false);
    host->change.bytes = choice ? host->change.bytes : 0;
    return has_answer;
}

static void poison_share(void *argument, size_t thread, size_t threads) {
    const problem *p = argument;
    span s = split_of(p, thread, threads);
    for (size_t i = 0; i < array_count(p->workload); i++) {
        span bytes = array_share_in_bytes(p, i, s);
        if (p->workload->arrays[i].is_output)
            memset((char *)p->arrays[i] + bytes.first, POISON, bytes.count);
    }
}

void arrays_poison(host_arrays *host) {
    team_run(poison_share, &host->problem);
}

static void verify_share(void *argument, size_t thread, size_t threads) {
    shared_work *work = argument;
    const problem *p = work->problem;
    span s = split_of(p, thread, threads);
    work->threads[thread].wrong = !p->workload->answers->verify(p, s, &work->threads[thread].why);
}

bool verify_in_shares(const problem *p, text *why) {
    shared_work work = share(p, verify_share);
    size_t thread = 0;
    while (thread < team_size() && !work.threads[thread].wrong)
        thread++;
    if (thread < team_size())
        *why = work.threads[thread].why;
    free(work.threads);
    return thread == team_size();
}

/* A float that is no number shows its bits. */
static text excerpt_of(element_type type, const char *element) {
    uint64_t bits = element_load(type, element);
    double value = element_value(type, element);
    if (!is_float(type))
        return element_text(type, bits);
    return isfinite(value) ? text_of("%.7g", value) : text_of("0x%zx", (size_t)bits);
}

text arrays_excerpt(const host_arrays *host) {
    enum { AT_EACH_END = 10 };
    const problem *p = &host->problem;
    size_t array = 0;
    text t = {""};
    while (!p->workload->arrays[array].is_output)
        array++;
    for (size_t i = 0, length = length_of(p, array); i < length; i++) {
        if (i == AT_EACH_END && length - AT_EACH_END > i) {
            text_join(&t, " ", "...");
            i = length - AT_EACH_END;
        }
        text_join(&t, " ",
                  excerpt_of(array_type(p, array), (char *)p->arrays[array] + i * element_bytes(p, array)).s);
    }
    return t;
}
