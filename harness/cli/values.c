#include "cli/values.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/number.h"
#include "base/text.h"
#include "grade/reader.h"
#include "load/build.h"
#include "registry/memory.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t *items;
    size_t count;
    size_t all; /* what the word "all" stands for, in a list that takes it */
} number_set;

static void insert(number_set *set, size_t number) {
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == number)
            return;
    size_t *slot = APPEND(set->items, set->count);
    for (; slot > set->items && slot[-1] > number; slot--)
        slot[0] = slot[-1];
    *slot = number;
}

/* A range doubles from its first size, and includes its last. */
static bool add_sizes(char *item, number_set *set) {
    char *dots = strstr(item, "..");
    size_t first, last;
    if (dots)
        *dots = '\0';
    if (!parse_size(item, &first))
        return false;
    last = first;
    if (dots && (!parse_size(dots + 2, &last) || last < first))
        return false;
    for (size_t n = first; n < last; n *= 2)
        insert(set, n);
    insert(set, last);
    return true;
}

static bool add_threads(char *item, number_set *set) {
    size_t threads = set->all;
    if (!same(item, "all") && (!parse_count(item, set->all, &threads) || threads == 0))
        return false;
    insert(set, threads);
    return true;
}

static bool add_block(char *item, number_set *set) {
    size_t block;
    if (!parse_count(item, 1024, &block) || !is_block_size((long)block))
        return false;
    insert(set, block);
    return true;
}

static bool parse_list(const char *flag, const char *list, bool (*add)(char *, number_set *),
                       const char *allowed, number_set *set, error *e) {
    char *items = new_text("%s", list);
    bool ok = true;
    for (char *rest = items, *item; ok && (item = strsep(&rest, ","));) {
        text as_typed = text_of("%s", item);
        ok = add(item, set) || BAD_INPUT(e, "%s '%s': expected %s", flag, as_typed.s, allowed);
    }
    free(items);
    return ok;
}

bool parse_sizes(const char *list, size_t **sizes, size_t *count, error *e) {
    number_set set = {0};
    text allowed =
        text_of("a size from 1 to 2^%d, such as 1003, 2^20 or 2^20+7, or a rising range such as 2^20..2^28",
                LARGEST_POWER);
    bool ok = parse_list("--sizes", list, add_sizes, allowed.s, &set, e);
    *sizes = set.items;
    *count = set.count;
    return ok;
}

static void move_to_ints(number_set *set, int **numbers, size_t *count) {
    *numbers = allocate(set->count, sizeof **numbers);
    *count = set->count;
    for (size_t i = 0; i < set->count; i++)
        (*numbers)[i] = (int)set->items[i];
    free(set->items);
}

bool parse_threads(const char *list, int cores, int **threads, size_t *count, error *e) {
    number_set set = {.all = (size_t)cores};
    text allowed = text_of("'all' or a number from 1 to %d, the cores that this process may use", cores);
    bool ok = parse_list("--threads", list, add_threads, allowed.s, &set, e);
    move_to_ints(&set, threads, count);
    return ok;
}

bool parse_blocks(const char *list, int **blocks, size_t *count, error *e) {
    number_set set = {0};
    bool ok = parse_list("--block", list, add_block, "a multiple of 32, from 32 to 1024", &set, e);
    move_to_ints(&set, blocks, count);
    return ok;
}

static bool add_sides(char *item, number_set *set) {
    return add_sizes(item, set) && set->items[0] >= SMALLEST_SIDE &&
           set->items[set->count - 1] <= LARGEST_SIDE;
}

bool parse_sides(const char *list, int **sides, size_t *count, error *e) {
    number_set set = {0};
    text allowed = text_of("a number from %d to %d, or a range that doubles, such as 256..4096",
                           SMALLEST_SIDE, LARGEST_SIDE);
    bool ok = parse_list("--side", list, add_sides, allowed.s, &set, e);
    move_to_ints(&set, sides, count);
    return ok;
}

static bool add_memory(char *item, number_set *set) {
    insert(set, memory_named(item));
    return memory_named(item) != HOST && memory_named(item) != MEMORY_COUNT;
}

static void move_to_bits(number_set *set, unsigned *bits) {
    for (size_t i = 0; i < set->count; i++)
        *bits |= 1u << set->items[i];
    free(set->items);
}

bool parse_memories(const char *list, unsigned *modes, error *e) {
    number_set set = {0};
    text allowed = {""};
    for (memory_mode m = DEVICE; m < MEMORY_COUNT; m++)
        text_join(&allowed, m + 1 < MEMORY_COUNT ? ", " : " or ", memory_names[m]);
    bool ok = parse_list("--memory", list, add_memory, allowed.s, &set, e);
    move_to_bits(&set, modes);
    return ok;
}

static bool add_placement(char *item, number_set *set) {
    insert(set, same(item, "yes")); /* the bit of ONE_ARRAY, or else of TWO_ARRAYS */
    return same(item, "yes") || same(item, "no");
}

bool parse_placements(const char *list, unsigned *placements, error *e) {
    number_set set = {0};
    bool ok = parse_list("--in-place", list, add_placement, "no or yes", &set, e);
    move_to_bits(&set, placements);
    return ok;
}

bool parse_whole(const char *flag, const char *value, size_t least, size_t most, size_t *number, error *e) {
    return (parse_count(value, most, number) && *number >= least) ||
           BAD_INPUT(e, "%s '%s': expected a whole number from %zu to %zu", flag, value, least, most);
}

bool parse_seconds(const char *flag, const char *value, double *seconds, error *e) {
    char *end;
    *seconds = strtod(value, &end);
    return (!*end && isfinite(*seconds) && *seconds > 0) ||
           BAD_INPUT(e, "%s '%s': expected a number of seconds above 0, such as 600", flag, value);
}

bool parse_percent(const char *flag, const char *value, double *fraction, error *e) {
    char *end;
    *fraction = strtod(value, &end) / 100;
    return (end > value && (!*end || same(end, "%")) && isfinite(*fraction) && *fraction >= 0) ||
           BAD_INPUT(e, "%s '%s': expected a percentage of 0 or more, such as 5", flag, value);
}

bool parse_cache(const char *flag, const char *value, bool *cold, error *e) {
    *cold = same(value, "cold");
    return *cold || same(value, "warm") || BAD_INPUT(e, "%s '%s': expected warm or cold", flag, value);
}

bool parse_as(const char *value, load_options *load, error *e) {
    text parts = text_of("%s", value);
    char *rest = parts.s;
    const char *name = strsep(&rest, ":"), *type = strsep(&rest, ":");
    load->workload = workload_named(name);
    if (!load->workload)
        return BAD_INPUT(
            e, "--as '%s': there is no workload '%s'; expected WORKLOAD:TYPE[:FUNCTION], with one of %s",
            value, name, workload_names().s);
    load->type = type_named(type ? type : "");
    load->function = rest && *rest ? value + (rest - parts.s) : NULL;
    text types = types_text(load->workload->types);
    if (load->type == TYPE_COUNT)
        return BAD_INPUT(e, "--as '%s': expected WORKLOAD:TYPE[:FUNCTION], where the type is %s", value,
                         types.s);
    return takes_type(load->workload, load->type) ||
           BAD_INPUT(e, "--as '%s': %s has no type %s, only %s", value, name, type, types.s);
}

bool parse_aspects(const char *value, unsigned *aspects, error *e) {
    text list = text_of("%s", value), choices = {""};
    for (aspect a = TAILS; a < ASPECT_COUNT; a++)
        text_join(&choices, ", ", aspect_names[a]);
    for (char *rest = list.s, *name; (name = strsep(&rest, ","));) {
        aspect a = TAILS;
        while (a < ASPECT_COUNT && !same(aspect_names[a], name))
            a++;
        if (a == ASPECT_COUNT)
            return BAD_INPUT(e, "--waive '%s': expected any of %s, with commas between", name, choices.s);
        *aspects |= 1u << a;
    }
    return true;
}

bool parse_shard(const char *value, size_t *shard, size_t *shards, error *e) {
    enum { MOST_SHARDS = 100000 };
    text parts = text_of("%s", value);
    char *count = parts.s;
    const char *number = strsep(&count, "/");
    return (count && parse_count(count, MOST_SHARDS, shards) && parse_count(number, *shards, shard) &&
            (*shard)-- > 0) ||
           BAD_INPUT(e, "--shard '%s': expected K/N, where K is from 1 to N, as in 2/8", value);
}

bool read_course_folder(load_options *load, const char *folder, error *e) {
    enum { MOST_FILES = 2000 };
    reader r;
    error why = {0};
    if (!file_exists(folder, "."))
        return BAD_INPUT(e, "--include '%s': there is no such folder", folder);
    load->include = absolute_path(folder);
    for (bool ok = reader_open(&r, load->include, "", &why);
         ok && load->course.count <= MOST_FILES && reader_next(&r, &why);)
        if (r.kind == A_FOLDER && !is_clutter(r.path))
            reader_enter(&r);
        else if (!is_clutter(r.path) && !is_object_file(r.path))
            append_owned(&load->course, new_text("%s/%s", load->include, r.path));
    reader_close(&r);
    sort_words(&load->course);
    if (load->course.count > MOST_FILES)
        return BAD_INPUT(e, "--include '%s': it has more than %d files", folder, MOST_FILES);
    return why.status == EXIT_DONE || BAD_INPUT(e, "--include '%s': %s", folder, why.text);
}
