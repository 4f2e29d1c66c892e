/* Turns a dataset or the number of a draw into a recipe, and makes that tamer while it has no right answer.
 */
#include "reference/inputs/recipe.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "reference/reference.h"
#include <math.h>
#include <sys/param.h>

/* The widths include each one at which a narrower type would overflow. */
const int ladder_exponents[EXPONENT_STEPS] = {-20, -10, -3, 0, 3, 6, 10, 20, 1022};
const int ladder_widths[WIDTH_STEPS] = {1, SMALL_WIDTH, 6, 7, 8, 10, 15, 16, 20, 24, 31, 32, 48, 64};

/* Whole numbers and halves are for ties and thresholds. Above this, their sums would round as reals do. */
enum { LARGEST_GRID_EXPONENT = 10, ALL_BITS = 64 };

static const recipe named_recipes[DATASET_COUNT] = {
    [DATA_EXACT] = {UNIFORM, SMALL_WHOLE, 0, SMALL_WIDTH, .fills_ranges = true},
    [DATA_ZEROS] = {UNIFORM, FEW_VALUES, 0, SMALL_WIDTH, .fills_ranges = true},
    [DATA_REAL] = {UNIFORM, REALS, 0, ALL_BITS, .fills_ranges = true},
    [DATA_LARGE] = {UNIFORM, REALS, 20, ALL_BITS, .fills_ranges = true},
    [DATA_TINY] = {UNIFORM, REALS, -20, ALL_BITS, .fills_ranges = false},
    [DATA_SPARSE] = {SPARSE, REALS, 0, ALL_BITS, .fills_ranges = true},
    [DATA_UNIFORM] = {POSITIVE, REALS, 0, SMALL_WIDTH, .fills_ranges = true},
    [DATA_WIDE] = {UNIFORM, WIDE_REALS, 30, ALL_BITS, .fills_ranges = true},
    [DATA_SPECIAL] = {UNIFORM, SPECIALS, -1, ALL_BITS, .fills_ranges = true}};

/* A long array gets few calls. These come first, so that even a few reach its ends and its types' limits. */
static const recipe tabled_recipes[TABLED_DRAWS] = {
    {PLANTED, WHOLE_NUMBERS, 3, SMALL_WIDTH, .level = AT_ZERO, .place = LAST},
    {UNIFORM, CONSTANTS, 0, ALL_BITS, .fills_ranges = true},
    {CONSTANT, REALS, 10, ALL_BITS, true, .level = TOP},
    {PLANTED, WHOLE_NUMBERS, 3, SMALL_WIDTH, .level = AT_ZERO, .place = LAST, .plants_below = true},
    {NEGATIVE, REALS, 10, ALL_BITS, .fills_ranges = true},
    {ASCENDING, REALS, 6, ALL_BITS, .fills_ranges = true},
    {DESCENDING, REALS, 6, ALL_BITS, .fills_ranges = true},
    {CONSTANT, REALS, 10, ALL_BITS, true, .level = BOTTOM},
    {CONSTANT, CONSTANTS, 0, ALL_BITS, .fills_ranges = true},
    {POSITIVE, REALS, 10, ALL_BITS, .fills_ranges = true},
    {PLANTED, CONSTANTS, 0, ALL_BITS, true, .place = ANYWHERE},
    {UNIFORM, HALVES, 3, 8, .fills_ranges = false}};

static void survey_inputs(const problem *p, bool *has_float, int *widest) {
    for (size_t i = 0; i < array_count(p->workload); i++)
        for (size_t k = 0; k < field_count(p, i); k++) {
            element_type type = field_at(p, i, k).type;
            if (p->workload->arrays[i].is_output && reference_of(p)->is_probed)
                continue;
            *has_float = *has_float || is_float(type);
            *widest = is_float(type) ? *widest : MAX(*widest, 8 * (int)type_size(type));
        }
}

bool has_float_inputs(const problem *p) {
    bool has_float = false;
    survey_inputs(p, &has_float, &(int){0});
    return has_float;
}

int widest_integer_input(const problem *p) {
    int widest = 0;
    survey_inputs(p, &(bool){false}, &widest);
    return widest;
}

/* One of a ladder's steps that has not been dropped. */
static int draw_step(const int ladder[], size_t steps, unsigned dropped, uint32_t *state) {
    size_t step = draw_below(state, steps);
    for (size_t tries = 0; dropped >> step & 1 && tries < steps; tries++)
        step = (step + steps - 1) % steps;
    return ladder[step];
}

static recipe random_recipe(const problem *p, uint32_t state) {
    static const pattern patterns[] = {UNIFORM,  UNIFORM,  UNIFORM, NEGATIVE, POSITIVE, ASCENDING, DESCENDING,
                                       CONSTANT, CONSTANT, PLANTED, PLANTED,  PLANTED,  MIXED};
    static const texture textures[] = {REALS,  REALS,     REALS,     WHOLE_NUMBERS,
                                       HALVES, CONSTANTS, CONSTANTS, SPECIALS};
    enum { ONE_EXACT_IN = 8 };
    const traits *t = &reference_of(p)->traits;
    if (draw_below(&state, ONE_EXACT_IN) == 0)
        return named_recipes[DATA_EXACT];
    recipe r = {.pattern = patterns[draw_below(&state, COUNT_OF(patterns))]};
    r.texture = textures[draw_below(&state, COUNT_OF(textures))];
    r.exponent = draw_step(ladder_exponents, EXPONENT_STEPS, t->dropped_exponents, &state);
    r.width = draw_step(ladder_widths, WIDTH_STEPS, t->dropped_widths, &state);
    r.fills_ranges = draw_below(&state, 4) == 0;
    r.width = r.fills_ranges ? ALL_BITS : r.width;
    r.level = (constant_level)draw_below(&state, LEVEL_KINDS + 1) % LEVEL_KINDS;
    r.place = (plant_place)draw_below(&state, IN_A_LANE);
    r.plants_below = draw_below(&state, 2);
    if (r.texture == WHOLE_NUMBERS || r.texture == HALVES)
        r.exponent = MIN(r.exponent, LARGEST_GRID_EXPONENT);
    if (r.texture == SPECIALS && !count_marked(reference_of(p), ISALAB_IS_SPECIAL))
        r.texture = REALS;
    return r;
}

/* Each plant takes its turn, in the last element first. */
static recipe in_a_lane(const traits *t, size_t number) {
    recipe r = t->plants[number % t->plant_count];
    r.lane = number / t->plant_count;
    r.place = r.lane ? IN_A_LANE : LAST;
    return r;
}

recipe first_recipe(const problem *p) {
    const traits *t = &reference_of(p)->traits;
    size_t draw = p->data == DATA_DRAWN ? MAX(p->draw, 1) : 0;
    uint32_t choices = hash_index(scramble(p->seed) + p->data, draw);
    bool is_in_a_lane = draw > TABLED_DRAWS && draw <= TABLED_DRAWS + PLANT_LANES * t->plant_count;
    recipe r = p->data == DATA_TIMED  ? t->timed
               : !draw                ? named_recipes[p->data]
               : draw <= TABLED_DRAWS ? tabled_recipes[draw - 1]
               : is_in_a_lane         ? in_a_lane(t, draw - TABLED_DRAWS - 1)
                                      : random_recipe(p, choices);
    r.choices = r.choices ? r.choices : scramble(choices);
    r.seed = choices + p->change;
    for (size_t d = 0; d < p->shape.rank; d++)
        r.seed = hash_index(r.seed, p->shape.extent[d]);
    return r;
}

/* One of the reference's constants, or of the call's scalars, which it may compare with too. */
static long double choose_focus(const problem *p, uint32_t choices) {
    const traits *t = &reference_of(p)->traits;
    size_t scalars[MAX_PARAMETERS], count = 0;
    for (size_t i = 0; i < parameter_count(p->workload); i++)
        if (p->workload->parameters[i].kind == SCALAR)
            scalars[count++] = i;
    if (count && (draw_below(&choices, 2) || !t->constant_count)) {
        size_t i = scalars[draw_below(&choices, count)];
        double value = element_value(resolved(p->workload->parameters[i].type, p->type), &p->scalars[i]);
        return isfinite(value) ? (long double)value : 0;
    }
    return t->constant_count ? t->constants[draw_below(&choices, t->constant_count)] : 0;
}

static int step_below(const int ladder[], size_t steps, int from, int floor) {
    while (steps && ladder[steps - 1] >= from)
        steps--;
    return steps ? MAX(ladder[steps - 1], floor) : floor;
}

/* The scale goes first, then the pattern, and then the reals. Data that still overflows gets tiny values. */
static void make_tamer(recipe *r, size_t steps) {
    const recipe was = *r;
    if (r->texture > FEW_VALUES && (r->exponent || r->width > SMALL_WIDTH || r->fills_ranges)) {
        for (; steps; steps--) {
            r->exponent = step_below(ladder_exponents, EXPONENT_STEPS, r->exponent, 0);
            r->width = step_below(ladder_widths, WIDTH_STEPS, r->width, SMALL_WIDTH);
        }
        r->texture = r->texture == CONSTANTS ? REALS : r->texture;
        r->fills_ranges = false;
        return;
    }
    if (r->texture == SMALL_WHOLE && r->pattern == UNIFORM)
        *r = (recipe){UNIFORM, REALS, -10, 1, .is_last = true};
    else if (r->pattern == UNIFORM)
        *r = named_recipes[DATA_EXACT];
    else
        *r = (recipe){UNIFORM, REALS, 0, .width = SMALL_WIDTH};
    r->choices = was.choices;
    r->seed = was.seed;
}

/* The other values are of about the size of the focus. */
void focus_recipe(const problem *p, recipe *r) {
    if (r->texture != CONSTANTS)
        return;
    r->focus = choose_focus(p, r->choices);
    r->exponent = r->focus == 0 ? 0 : ilogbl(r->focus) + 2;
    r->width = r->fills_ranges ? r->width : MAX(r->exponent, SMALL_WIDTH);
}

recipe recipe_of(const problem *p) {
    enum { CHEAP_TO_REFILL = 4096, LONG_STRIDE = 3 };
    recipe r = first_recipe(p);
    focus_recipe(p, &r);
    r.exponent = has_float_inputs(p) ? r.exponent : 0;
    r.width = MIN(r.width, widest_integer_input(p));
    for (unsigned i = 0; i < p->redraws && !r.is_last; i++)
        make_tamer(&r, p->n > CHEAP_TO_REFILL ? LONG_STRIDE : 1);
    return r;
}

/* Patterned data can make the reference's own rounding small by chance, where uniform data does not. Or it
 * can be ill-conditioned, which the same pattern in real values shows. Data that is meant to be exact keeps
 * to its own kind. */
recipe twin_recipe(const recipe *r, size_t number) {
    recipe twin = *r;
    twin.seed = hash_index(r->seed, number + 1);
    twin.choices = hash_index(r->choices, number + 1);
    if (r->texture <= FEW_VALUES || r->pattern == SPARSE)
        return twin;
    twin.texture = REALS;
    twin.level = ANY_LEVEL;
    twin.pattern = number % 3 == 1 ? r->pattern : UNIFORM;
    return twin;
}

bool has_real_values(const recipe *r) {
    return r->texture == REALS || r->texture == CONSTANTS || r->texture == SPECIALS;
}
