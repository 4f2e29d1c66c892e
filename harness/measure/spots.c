/* Chooses the spots, at places that no seed predicts, and looks at them afterwards. */
#include "measure/spots.h"

#include "base/hash.h"
#include "platform/worker.h"
#include <sys/param.h>
#include <sys/random.h>

uint32_t unforeseeable(void) {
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
        if (is_only_written(p, i) && bytes_of(p, i))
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
