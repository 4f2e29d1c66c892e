/* Spoils outputs before timed calls, and changes inputs between them, at places that no seed predicts. */
#include "measure/watch.h"

#include "base/hash.h"
#include "platform/gpu.h"
#include "platform/worker.h"
#include <sys/param.h>
#include <sys/random.h>

static uint32_t unforeseeable(void) {
    uint32_t bits = 0;
    while (!bits)
        if (getentropy(&bits, sizeof bits) != 0)
            worker_abandon("could not get random bytes");
    return bits;
}

static void copy_bytes(const runner *r, void *to, const void *from, size_t bytes) {
    if (r->host.problem.on_gpu)
        gpu_copy(to, from, bytes);
    else
        memcpy(to, from, bytes);
}

/* Filler stays as it is, since the reference may leave that byte alone. An output that is reset before each
 * call holds no answer to trust. */
static void choose_spot(runner *r, size_t array, uint32_t seed) {
    const problem *p = &r->host.problem;
    spot *x = &r->spots[r->spot_count];
    size_t bytes = bytes_of(p, array),
           place = ((size_t)hash_index(seed, 0) << 32 | hash_index(seed, 1)) % bytes;
    bool is_written = false;
    place = place / sizeof x->spoiled * sizeof x->spoiled;
    x->place = (char *)(p->on_gpu ? r->device_arrays[array] : p->arrays[array]) + place;
    x->bytes = MIN(sizeof x->spoiled, bytes - place);
    copy_bytes(r, x->spoiled, x->place, x->bytes);
    for (unsigned char *byte = x->spoiled; byte < x->spoiled + x->bytes; byte++) {
        is_written = is_written || *byte != POISON;
        *byte ^= *byte == POISON ? 0 : 0x65;
    }
    for (const spot *other = r->spots; other < x; other++)
        is_written = is_written && other->place != x->place;
    r->spot_count += is_written;
}

void choose_spots(runner *r) {
    const problem *p = &r->host.problem;
    size_t outputs[MAX_ARRAYS], count = 0;
    uint32_t seed = unforeseeable();
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output && reset_source(p, i) == NOT_RESET && bytes_of(p, i))
            outputs[count++] = i;
    for (size_t i = 0; i < MOST_SPOTS && count; i++)
        choose_spot(r, outputs[(seed + i) % count], hash_index(seed, i));
}

void spoil_spots(const runner *r) {
    for (const spot *x = r->spots; x < r->spots + r->spot_count; x++)
        copy_bytes(r, x->place, x->spoiled, x->bytes);
}

bool left_a_spot(runner *r) {
    bool any = false;
    for (; r->spot_count; r->spot_count--) {
        const spot *x = &r->spots[r->spot_count - 1];
        unsigned char now[sizeof x->spoiled];
        copy_bytes(r, now, x->place, x->bytes);
        any = any || memcmp(now, x->spoiled, x->bytes) == 0;
    }
    return any;
}

static void call_users_kernels(batch *h, const char *when) {
    for (candidate *e = h->candidates; e < h->candidates + h->count; e++) {
        if (!is_running(e) || !is_watched(e))
            continue;
        size_t calls = e->calls;
        e->calls = 1;
        take_turn(h, e, AS_IT_IS, true);
        e->calls = calls;
        if (!is_running(e)) {
            text_append(&e->outcome->note, "%s", when);
            e->outcome->call.case_name = NULL; /* no single call repeats it */
        }
    }
}

/* The two calls come in a row, so that one of them is idle in a kernel that works only every other time. */
void audit(batch *h) {
    const char *const when = ", in a later call, after its inputs had changed";
    if (load_changed_inputs(h, unforeseeable()))
        call_users_kernels(h, when);
    load_changed_inputs(h, 0);
    call_users_kernels(h, when);
}
