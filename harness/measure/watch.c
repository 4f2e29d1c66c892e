/* Spoils outputs before timed calls, and changes inputs between them, at places that no seed predicts. */
#include "measure/watch.h"

#include "base/hash.h"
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

static void read_spot(const workspace *w, const spot *x, void *into) {
    if (w->host.problem.on_gpu)
        copy_from_runner(w->device, GPU_COPY, into, x->place, x->bytes);
    else
        memcpy(into, x->place, x->bytes);
}

/* Filler stays as it is, since the reference may leave that byte alone. An output that is reset before each
 * call holds no answer to trust. */
static void choose_spot(workspace *w, size_t array, uint32_t seed) {
    const problem *p = &w->host.problem;
    spot *x = &w->spots[w->spot_count];
    size_t bytes = bytes_of(p, array),
           place = ((size_t)hash_index(seed, 0) << 32 | hash_index(seed, 1)) % bytes;
    bool is_written = false;
    place = place / sizeof x->spoiled * sizeof x->spoiled;
    x->place = (char *)(p->on_gpu ? w->device_arrays[array] : p->arrays[array]) + place;
    x->bytes = MIN(sizeof x->spoiled, bytes - place);
    w->spot_arrays[w->spot_count] = array;
    read_spot(w, x, x->spoiled);
    for (unsigned char *byte = x->spoiled; byte < x->spoiled + x->bytes; byte++) {
        is_written = is_written || *byte != POISON;
        *byte ^= *byte == POISON ? 0 : 0x65;
    }
    for (const spot *other = w->spots; other < x; other++)
        is_written = is_written && other->place != x->place;
    w->spot_count += is_written;
}

void choose_spots(workspace *w) {
    const problem *p = &w->host.problem;
    size_t outputs[MAX_ARRAYS], count = 0;
    uint32_t seed = unforeseeable();
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output && reset_source(p, i) == NOT_RESET && bytes_of(p, i))
            outputs[count++] = i;
    for (size_t i = 0; i < MOST_SPOTS && count; i++)
        choose_spot(w, outputs[(seed + i) % count], hash_index(seed, i));
}

void spoil_spots(const workspace *w) {
    for (const spot *x = w->spots; x < w->spots + w->spot_count; x++)
        copy_to_runner(w->device, GPU_COPY, x->place, x->spoiled, x->bytes);
}

bool left_a_spot(workspace *w) {
    bool any = false;
    for (; w->spot_count; w->spot_count--) {
        const spot *x = &w->spots[w->spot_count - 1];
        unsigned char now[sizeof x->spoiled];
        read_spot(w, x, now);
        any = any || memcmp(now, x->spoiled, x->bytes) == 0;
    }
    return any;
}

static void call_users_kernels(batch *b, const char *when) {
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++) {
        if (!is_running(who) || !is_watched(who))
            continue;
        size_t calls = who->calls;
        who->calls = 1;
        take_turn(b, who, AS_IT_IS, true);
        who->calls = calls;
        if (!is_running(who)) {
            text_append(&who->outcome->note, "%s", when);
            who->outcome->call.case_name = NULL; /* no single call repeats it */
        }
    }
}

/* The two calls come in a row, so that one of them is idle in a kernel that works only every other time. */
void audit(batch *b) {
    const char *const when = ", in a later call, after its inputs had changed";
    if (load_changed_inputs(b, unforeseeable()))
        call_users_kernels(b, when);
    load_changed_inputs(b, 0);
    call_users_kernels(b, when);
}
