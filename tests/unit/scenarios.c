/* What the sweep promises to try, and the orders of arguments that a diagnosis goes through. */
#include "check/scenario.h"
#include "reference/register.h"
#include "unit.h"
#include <stdlib.h>

static const isalab_variant plain = {0};

static variant dot_f32(void) {
    return (variant){&plain, "x", workload_named("dot"), .type = F32};
}

/* A bit for each offset, and two for the edges. */
static unsigned places_tried(const scenario all[], size_t count, size_t n, size_t array) {
    unsigned places = 0;
    for (const scenario *s = all; s < all + count; s++)
        if (s->n == n)
            places |= 1u << (s->place[array] - AT_END);
    return places;
}

TEST(each_array_takes_every_place_at_every_length) {
    static const size_t longer[] = {511, 512, 513, 767, 769, 1001, 3073, 65535, 65536, 65537};
    variant v = dot_f32();
    size_t count;
    scenario *all = scenarios_for(&v, &(call_options){0}, &count);
    for (size_t i = 0; i <= 300 + sizeof longer / sizeof *longer; i++)
        for (size_t array = 0; array < 2; array++)
            assert_int_equal(places_tried(all, count, i <= 300 ? i : longer[i - 301], array), (1 << 18) - 1);
    free(all);
}

TEST(the_shortest_comes_first_and_each_can_be_typed) {
    variant v = dot_f32();
    size_t count;
    scenario *all = scenarios_for(&v, &(call_options){0}, &count), typed;
    for (size_t i = 1; i < count; i++) {
        assert_true(all[i - 1].n <= all[i].n);
        assert_true(scenario_parse(&typed, &v, scenario_text(&all[i], v.workload).s, &(error){0}));
        assert_true(typed.n == all[i].n && typed.data == all[i].data && typed.draw == all[i].draw);
        assert_memory_equal(typed.place, all[i].place, sizeof typed.place);
    }
    free(all);
}

static size_t count_orders(const char *name) {
    const workload *w = workload_named(name);
    text seen = {" "};
    size_t count = 0;
    for (argument_order order, typed; order_at(&order, w, count); count++) {
        text list = order_text(&order, w);
        assert_true(order_parse(&typed, w, list.s, &(error){0}));
        assert_int_equal(typed.count, order.count);
        assert_memory_equal(typed.source, order.source, order.count * sizeof *order.source);
        assert_null(strstr(seen.s, text_of(" %s ", list.s).s));
        text_append(&seen, "%s ", list.s);
    }
    return count;
}

TEST(every_order_of_arguments_is_found) {
    assert_int_equal(count_orders("copy"), 6);
    assert_int_equal(count_orders("dot"), 6 + 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_array_takes_every_place_at_every_length),
        cmocka_unit_test(the_shortest_comes_first_and_each_can_be_typed),
        cmocka_unit_test(every_order_of_arguments_is_found),
    };
    if (!references_open(false, &(error){0}) || !workload_open(workload_named("dot"), &(error){0}))
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
