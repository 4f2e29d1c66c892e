#include "statistics/unit_states.h"

#include "statistics/compare.h"
#include <stdlib.h>

unit_state state_of_unit(const section *in, const series *line, const point *p, bool is_at_full_rate) {
    const point *peer = contest_of(in, line, p).peer_point;
    run_times own = {0}, bare = {0};
    for (size_t i = 0; peer && p->bare.count == p->total.count && i < p->bare.count; i++)
        if ((2 * p->bare.items[i].seconds <= peer->time.median) == is_at_full_rate) {
            run_times_add(&own, p->total.items[i].run, p->total.items[i].seconds);
            run_times_add(&bare, p->bare.items[i].run, p->bare.items[i].seconds);
        }
    unit_state state = {.over_peer = NO_RATIO};
    if (own.count) {
        state = (unit_state){own.count, p->flops / summarise_runs(&own).median / 1e9,
                             p->flops / summarise_runs(&bare).median / 1e9, paired_ratio(&peer->total, &own)};
        state.over_peer.disturbed = peer->time.disturbed;
    }
    free(own.items);
    free(bare.items);
    return state;
}
