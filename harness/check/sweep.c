#include "check/sweep.h"

#include "base/alloc.h"
#include "check/answer.h"
#include "check/arena.h"
#include "platform/gpu.h"
#include "platform/worker.h"
#include "registry/call.h"

/* Every length up to EVERY_UP_TO; then each power of two up to POWERS_UP_TO, with its neighbours; then two
 * long, odd lengths, which reach the paths that kernels keep for large arrays. */
enum { EVERY_UP_TO = 300, POWERS_UP_TO = 1 << 16, LONG = (1 << 18) + 1003, LONGEST = (1 << 20) + 7 };

static const struct {
    placement where;
    dataset data;
} layouts[] = {{AT_START, DATA_EXACT}, {AT_END, DATA_EXACT}, {SCATTERED, DATA_EXACT}, {SCATTERED, DATA_REAL}};

typedef struct {
    const variant *variant;
    const call_options *options;
    arena arena;
    gpu_kernel kernel;
    size_t calls;
} sweeper;

static size_t next_length(size_t n) {
    size_t power = 1;
    while (power < n)
        power *= 2;
    if (n < EVERY_UP_TO || n == power || n == power - 1)
        return n + 1;
    return power <= POWERS_UP_TO ? power - 1 : n < LONG ? LONG : n < LONGEST ? LONGEST : LONGEST + 1;
}

/* Twice over: a kernel that keeps state in its scratch must leave it fit for the next call. */
static double call_on_gpu(sweeper *s, const problem *p, int block) {
    text why;
    if (!gpu_kernel_bind(&s->kernel, s->variant, block, p, s->arena.device_arrays))
        worker_abandon("asked for more scratch than the card has free");
    gpu_note_status(gpu_kernel_prepare(&s->kernel));
    for (size_t calls = s->kernel.context.scratch ? 2 : 1; calls > 0; calls--) {
        gpu_poison_result();
        gpu_note_status(gpu_kernel_launch(&s->kernel));
    }
    if (!gpu_wait(&why))
        worker_abandon(why.s);
    return gpu_kernel_result(&s->kernel);
}

static bool passes(sweeper *s, problem *p, placement where, int block, text *why) {
    arena_set_up(&s->arena, p, where);
    arguments a = cpu_arguments(p, (span){0, p->n});
    worker_calling((long)variant_index(s->variant), p->n, call_limit(s->options, p));
    double result = s->variant->on_gpu ? call_on_gpu(s, p, block) : cpu_call(s->variant, &a);
    worker_returned();
    s->calls++;
    return arena_is_intact(&s->arena, p, why) && result_is_right(p, result, why) &&
           (!p->workload->verify || p->workload->verify(p, (span){0, p->n}, why));
}

static bool passes_every_length(sweeper *s, problem p, int block, text *reason) {
    for (p.n = 0; p.n <= LONGEST; p.n = next_length(p.n))
        for (size_t i = 0; i < COUNT_OF(layouts); i++) {
            text why;
            p.data = layouts[i].data;
            p.seed = s->options->seed + (uint32_t)i;
            if (!passes(s, &p, layouts[i].where, block, &why)) {
                *reason = text_of("at n = %zu, %s", p.n, why.s);
                if (block)
                    text_append(reason, ", with %d threads a block", block);
                return false;
            }
        }
    return true;
}

static bool passes_every_case(sweeper *s, problem p, text *reason) {
    size_t blocks = block_size_count(s->variant, s->options);
    for (const char *const *name = p.workload->cases; (p.case_name = *name); name++)
        for (size_t i = 0; i < blocks; i++)
            if (!passes_every_length(s, p, block_size_at(s->variant, s->options, i), reason))
                return false;
    *reason = text_of("%zu calls, n from 0 to %s", s->calls, size_text(LONGEST).s);
    return true;
}

verdict sweep(const variant *v, const call_options *options, text *reason) {
    sweeper s = {.variant = v, .options = options};
    problem largest = {.workload = v->workload, .type = v->type, .n = LONGEST};
    verdict found = SKIP;
    *reason = text_of("there is not enough memory to check it");
    if (arena_open(&s.arena, &largest, v->on_gpu))
        found = passes_every_case(&s, largest, reason) ? PASS : FAIL;
    arena_close(&s.arena);
    if (v->on_gpu)
        gpu_kernel_release(&s.kernel);
    return found;
}
