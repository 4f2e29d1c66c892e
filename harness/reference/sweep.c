/* The problems that a sweep tries a reference with. Each gets as many calls as the reference's speed allows,
 * so that a check takes a second or two. */
#include "reference/reference.h"

#include "base/hash.h"
#include "reference/size.h"
#include "workload/shape.h"
#include <math.h>
#include <sys/param.h>

enum { EVERY_EXTENT_UP_TO = 34, LARGEST_EDGE = 1 << 16, COMPANIONS = 2, LARGEST_SIZE = LONG + LONG / 8 };
/* Kernels block for the cache with sides of up to 512, so a slow reference gets more time to pass that. */
enum { BLOCK_SIDE = 384, PAST_ANY_BLOCK = 520 };

/* The seconds that the right answer may take, for a problem to get each placement. */
static const double FOR_EVERY_PLACE_WHEN_SHORT = 0.25e-3, FOR_EVERY_PLACE = 1e-3, FOR_SOME_PLACES = 2e-3,
                    FOR_FEW_PLACES = 20e-3, FOR_ONE_CALL = 0.1, FOR_A_BLOCKED_CALL = 1.5;

/* Draws beside those that go with the placements: in all, on the plain shape, and their seconds. */
enum { DRAWS_IN_ALL = 1500, PLAIN_DRAWS = 200, FEWEST_DRAWS = 2 };
static const double SECONDS_IN_ALL = 0.3, PLAIN_SECONDS = 0.1, TELLING_SECONDS = 0.25;
static const double FILLED_BYTES_A_SECOND = 2e9;

static problem problem_with(const sweep_list *list, isalab_shape shape) {
    problem p = list->like;
    problem_choose_shape(&p, shape);
    return p;
}

/* With `before`. An answer that is rounded is often worked out in three rounding modes. */
static double answer_seconds(const problem *p) {
    const traits *t = &reference_of(p)->traits;
    return estimated_seconds(p, &t->at_worst) * (t->rounds ? 3 : 1) + t->reshape_seconds * (double)p->n;
}

isalab_shape plain_dimensions(const reference *r) {
    enum { LARGEST_PLAIN = 1 << 14 };
    problem p = {&r->workload, .type = first_type(&r->workload)};
    for (size_t side = WHOLE; side; side /= 2) {
        problem_choose_shape(&p, square_shape(&r->workload, side, 0));
        if (p.n <= LARGEST_PLAIN && answer_seconds(&p) <= FOR_FEW_PLACES / 2)
            break;
    }
    if (!p.shape.rank) {
        p.shape = shape_of_rank(1);
        p.shape.extent[0] = p.n;
    }
    return p.shape;
}

/* The others are the lengths in between, which add little. */
static bool is_edge(const problem *p) {
    size_t n = p->shape.extent[0];
    return p->shape.rank != 1 || n <= EVERY_EXTENT_UP_TO || n > EVERY_UP_TO || (n + 1) % 32 <= 2;
}

/* Where a call is slow, one shape with a tail and one without stand for all of their size. */
static bool is_worth_one_call(const problem *p, double seconds) {
    size_t longest = 0;
    bool is_landmark = false;
    for (size_t d = 0; d < p->shape.rank; d++) {
        size_t extent = p->shape.extent[d];
        bool is_the_first_past_a_power = __builtin_popcountll(extent - 1 - (extent - 1) % 16) == 1 &&
                                         (extent - 1) % 16 < p->workload->dimensions[d].multiple;
        is_landmark = is_landmark || is_the_first_past_a_power || extent == BLOCK_SIDE || extent >= LONGEST ||
                      p->workload->dimensions[d].is_power_of_two;
        longest = MAX(longest, extent);
    }
    return is_landmark && seconds <= (longest <= PAST_ANY_BLOCK ? FOR_A_BLOCKED_CALL : FOR_ONE_CALL);
}

/* False if the problem is not worth its time. */
static bool choose_effort(const problem *p, sweep_effort *chosen) {
    enum { WIDEST_LINEAR = 4 };
    size_t n = p->shape.rank ? p->shape.extent[0] : p->n;
    bool is_linear = p->shape.rank <= 1 && p->n <= WIDEST_LINEAR * n;
    double seconds = answer_seconds(p);
    *chosen = is_linear ? effort_for_length(MIN(n, LONGEST)) : effort_for_shape(p->n);
    if (is_linear && seconds <= (n <= EVERY_UP_TO ? FOR_EVERY_PLACE_WHEN_SHORT : FOR_EVERY_PLACE))
        return true;
    placement most = seconds <= FOR_SOME_PLACES  ? SOME_PLACES
                     : seconds <= FOR_FEW_PLACES ? FEW_PLACES
                                                 : ALIGNED_ONLY;
    chosen->places = MIN(chosen->places, most);
    chosen->datasets &= most == SOME_PLACES ? ~0u : most == FEW_PLACES ? 1u << DATA_REAL : 0;
    return is_edge(p) && (most != ALIGNED_ONLY || is_worth_one_call(p, seconds));
}

static void add_shape(sweep_list *list, isalab_shape shape) {
    const problem p = problem_with(list, shape = rounded_up(list->like.workload, shape));
    swept_problem item = {shape.rank ? isalab_elements(&shape) : p.n, shape, .draw = 0};
    for (size_t i = 0; i < list->count; i++)
        if (memcmp(list->items[i].shape.extent, shape.extent, sizeof shape.extent) == 0)
            return;
    bool is_the_only = list->given.shape.rank || !shape.rank;
    if ((choose_effort(&p, &item.effort) && p.n <= LARGEST_SIZE && reference_takes(&p, &(text){""})) ||
        is_the_only)
        sweep_list_add(list, item);
}

/* Every small extent, and then the neighbours of each power of two. */
static size_t next_edge(size_t extent) {
    size_t power = 1;
    while (power < extent)
        power *= 2;
    if (extent < EVERY_EXTENT_UP_TO || extent + 1 >= power)
        return extent + 1;
    return power - 1;
}

/* One dimension is at an edge, and the others are drawn: first very small, and then a few vectors long. */
static void add_with_companions(sweep_list *list, size_t at_edge, size_t extent, uint32_t *state) {
    size_t rank = list->like.workload->rank;
    for (size_t k = 0; k < COMPANIONS; k++) {
        isalab_shape shape = shape_of_rank(rank);
        for (size_t d = 0; d < rank; d++)
            shape.extent[d] = d == at_edge ? extent : 1 + draw_below(state, k ? 80 / rank : 3);
        add_shape(list, shape);
    }
}

static void add_shapes(sweep_list *list) {
    const workload *w = list->like.workload;
    uint32_t state = list->like.seed;
    problem largest = list->like;
    largest.n = LONG;
    problem_choose(&largest, NULL);
    add_shape(list, w->plain);
    add_shape(list, square_shape(w, BLOCK_SIDE, 0));
    add_shape(list, largest.shape);
    add_shape(list, square_shape(w, (largest.shape.extent[0] - 1) | 1, 2));
    for (size_t extent = 0; extent <= LARGEST_EDGE + 1; extent = next_edge(extent)) {
        if (extent < largest.shape.extent[0])
            add_shape(list, square_shape(w, extent, extent > EVERY_EXTENT_UP_TO && extent % 4 == 1 ? 2 : 0));
        for (size_t d = 0; d < w->rank; d++)
            add_with_companions(list, d, extent, &state);
    }
}

static size_t calls_within(const problem *p, double seconds, size_t wanted) {
    return (size_t)fmin((double)wanted,
                        seconds / (answer_seconds(p) + (double)footprint(p) / FILLED_BYTES_A_SECOND));
}

/* The draws that tell most are for a path that only long arrays take. The longest problem that is quick gets
 * as many as there is time for; or with `needs_all`, the longest that has time for all. A tail settles a tie.
 */
static void add_telling_draws(sweep_list *list, bool needs_all) {
    const size_t all = list->like.workload->telling_draws;
    swept_problem *longest = NULL;
    double longest_size = -1;
    size_t draws = 0;
    for (swept_problem *item = list->items; item < list->items + list->count; item++) {
        const problem p = problem_with(list, item->shape);
        double size = (double)p.n * (item->n % 2 ? 1.1 : 1);
        size_t affordable = calls_within(&p, TELLING_SECONDS, all);
        if (size > longest_size &&
            (needs_all ? affordable == all : item->effort.places != ALIGNED_ONLY || list->count == 1)) {
            longest = item;
            longest_size = size;
            draws = affordable;
        }
    }
    if (longest)
        longest->effort.telling_draws = draws;
}

/* The plain shape gets many draws, so that a mistake which depends on the data counts against the answer, and
 * not against the tails. */
static void add_draws(sweep_list *list) {
    const workload *w = list->like.workload;
    for (swept_problem *item = list->items; item < list->items + list->count; item++) {
        const problem p = problem_with(list, item->shape);
        item->effort.other_draws = calls_within(&p, SECONDS_IN_ALL / (double)list->count,
                                                MAX(DRAWS_IN_ALL / list->count, FEWEST_DRAWS));
        if (memcmp(item->shape.extent, w->plain.extent, sizeof w->plain.extent) == 0)
            item->effort.other_draws += calls_within(&p, PLAIN_SECONDS, PLAIN_DRAWS);
    }
    add_telling_draws(list, false);
    add_telling_draws(list, true);
}

void reference_list(sweep_list *list) {
    const workload *w = list->like.workload;
    if (list->given.shape.rank || !w->rank)
        add_shape(list, list->given.shape);
    else if (w->rank > 1)
        add_shapes(list);
    else
        for (size_t i = 0; i < list->length_count; i++)
            add_shape(list, square_shape(w, list->lengths[i], 0));
    add_draws(list);
}
