#include "workload/shape.h"

#include "base/alloc.h"
#include "base/number.h"
#include <stdlib.h>

static const size_t MOST_ELEMENTS = (size_t)1 << LARGEST_POWER;

isalab_shape shape_of_rank(size_t rank) {
    return (isalab_shape){.rank = rank, .extent = {1, 1, 1, 1, 1}};
}

size_t shape_reach(const isalab_shape *s, const size_t stride[]) {
    size_t reach = 1, more;
    for (size_t d = 0; d < s->rank; d++)
        if (s->extent[d] == 0)
            return 0;
    for (size_t d = 0; d < s->rank; d++) {
        if (__builtin_mul_overflow(s->extent[d] - 1, stride[d], &more) || more > MOST_ELEMENTS - reach)
            return SIZE_MAX;
        reach += more;
    }
    return reach;
}

static size_t sorting_key(const isalab_shape *s, size_t d) {
    return s->extent[d] == 1 ? SIZE_MAX : s->dst_stride[d];
}

void order_by_dst(const isalab_shape *s, size_t order[ISALAB_MAX_RANK]) {
    for (size_t d = 0; d < ISALAB_MAX_RANK; d++) {
        size_t slot = d;
        for (; slot > 0 && sorting_key(s, order[slot - 1]) > sorting_key(s, d); slot--)
            order[slot] = order[slot - 1];
        order[slot] = d;
    }
}

static char *trimmed(char *word, const char *unwanted) {
    word += strspn(word, unwanted);
    for (char *end = word + strlen(word); end > word && strchr(unwanted, end[-1]);)
        *--end = '\0';
    return word;
}

/* Its errors, and those below, follow the words "--shape 'VALUE': ". */
static bool parse_numbers(char *list, const char *what, size_t numbers[], size_t *count, error *e) {
    list = trimmed(list, " ()");
    *count = 0;
    for (char *word; (word = strsep(&list, "xX,")); ++*count) {
        text typed = text_of("%s", word = trimmed(word, " "));
        if (*count == ISALAB_MAX_RANK)
            return BAD_INPUT(e, "it has more than %d %ss", ISALAB_MAX_RANK, what);
        /* 1,000x2,000 would otherwise be four extents. */
        if (word[0] == '0' && word[1])
            return BAD_INPUT(e, "'%s' begins with 0; write numbers without commas in them", typed.s);
        numbers[*count] = 0;
        if (!same(word, "0") && !parse_size(word, &numbers[*count]))
            return BAD_INPUT(e,
                             "'%s' is no %s; expected whole numbers up to 2^%d, as in 300x200 or 2^14x2^14",
                             typed.s, what, LARGEST_POWER);
    }
    return true;
}

static bool parse_strides(char *list, const char *whose, size_t rank, size_t stride[], error *e) {
    size_t count;
    return parse_numbers(list, "stride", stride, &count, e) &&
           (count == rank ||
            BAD_INPUT(e, "%s's strides do not match the extents: it has %zu, and they are %zu", whose, count,
                      rank));
}

/* Each dimension must step over all of those with smaller strides, as any slice of a dense array does. */
static bool strides_are_sound(const isalab_shape *s, error *e) {
    size_t order[ISALAB_MAX_RANK], reach = 1;
    if (shape_reach(s, s->src_stride) == SIZE_MAX || shape_reach(s, s->dst_stride) == SIZE_MAX)
        return BAD_INPUT(e, "it overflows: its strides reach past 2^%d elements", LARGEST_POWER);
    order_by_dst(s, order);
    for (size_t i = 0; i < ISALAB_MAX_RANK; i++) {
        size_t d = order[i], least = s->extent[d] > 1 && isalab_elements(s) ? reach : 1;
        if (d < s->rank && s->dst_stride[d] < least)
            return BAD_INPUT(e, "dst overlaps itself: its stride %zu must be at least %zu", s->dst_stride[d],
                             least);
        reach += (s->extent[d] - 1) * s->dst_stride[d];
    }
    return true;
}

static bool parse_parts(isalab_shape *s, char *rest, error *e) {
    bool mixes_separators = strchr(rest, ',') && strpbrk(rest, "xX");
    char *extents = strsep(&rest, ":"), *src = strsep(&rest, ":"), *dst = strsep(&rest, ":");
    if (rest || (src && !dst))
        return BAD_INPUT(e, "expected EXTENTS or EXTENTS:SRC_STRIDES:DST_STRIDES, as in 300x200:1x304:1x300");
    if (mixes_separators)
        return BAD_INPUT(e,
                         "it has both x and commas; put one of them between numbers, and neither within one");
    if (!parse_numbers(extents, "extent", s->extent, &s->rank, e))
        return false;
    for (size_t d = 0, n = 1; d < s->rank; d++)
        if (__builtin_mul_overflow(n, s->extent[d] ? s->extent[d] : 1, &n) || n > MOST_ELEMENTS)
            return BAD_INPUT(e, "it overflows: that is more than 2^%d elements", LARGEST_POWER);
    return !src || (parse_strides(src, "src", s->rank, s->src_stride, e) &&
                    parse_strides(dst, "dst", s->rank, s->dst_stride, e) && strides_are_sound(s, e));
}

bool shape_parse(isalab_shape *s, const char *value, error *e) {
    char *copy = new_text("%s", value);
    error why;
    *s = shape_of_rank(0);
    bool ok = parse_parts(s, copy, &why) || BAD_INPUT(e, "--shape '%s': %s", value, why.text);
    free(copy);
    return ok;
}

text shape_text(const isalab_shape *s) {
    const size_t *const parts[] = {s->extent, s->src_stride, s->dst_stride};
    text t = {""};
    for (size_t part = 0; part < (has_strides(s) ? COUNT_OF(parts) : 1); part++)
        for (size_t d = 0; d < s->rank; d++)
            text_append(&t, "%s%zu", d ? "x" : part ? ":" : "", parts[part][d]);
    return t;
}
