/* The words of PTX that stand for something: names in their scopes, types, and numbers. */
#include "simulator/ptx/reader.h"

#include "base/alloc.h"
#include <ctype.h>
#include <search.h>
#include <stdlib.h>

static int compare_names(const void *left, const void *right) {
    const name *a = left, *b = right;
    if (a->scope != b->scope)
        return a->scope < b->scope ? -1 : 1;
    if (a->is_family != b->is_family || a->text.length != b->text.length)
        return a->is_family != b->is_family ? a->is_family - b->is_family : a->text.length - b->text.length;
    return memcmp(a->text.start, b->text.start, (size_t)a->text.length);
}

void open_scope(reader *r) {
    *APPEND(r->module->outer_scopes, r->module->scope_count) = r->scope;
    r->scope = r->module->scope_count - 1;
}

name *declare(reader *r, token word, bool is_family) {
    name *fresh = allocate(1, sizeof *fresh);
    *fresh = (name){r->scope, word, .is_family = is_family};
    name *const *found = tsearch(fresh, &r->module->names, compare_names);
    if (!found)
        abort();
    if (*found != fresh) {
        free((*found)->registers);
        **found = *fresh;
        free(fresh);
    }
    return *found;
}

name *look_up(const reader *r, token word, size_t *member) {
    token stem = word;
    while (stem.length && isdigit((unsigned char)stem.start[stem.length - 1]))
        stem.length--;
    for (size_t scope = r->scope;; scope = r->module->outer_scopes[scope]) {
        name *const *found = tfind(&(name){scope, stem, .is_family = true}, &r->module->names, compare_names);
        *member = stem.length < word.length ? strtoul(word.start + stem.length, NULL, 10) : SIZE_MAX;
        if (found && *member < (*found)->size)
            return *found;
        found = tfind(&(name){scope, word, .is_family = false}, &r->module->names, compare_names);
        *member = 0;
        if (found || !scope)
            return found ? *found : NULL;
    }
}

static void free_name(void *entry) {
    free(((name *)entry)->registers);
    free(entry);
}

void forget_names(module *m) {
    tdestroy(m->names, free_name);
    free(m->outer_scopes);
}

ptx_type ptx_type_named(token t) {
    static const struct {
        const char *name;
        ptx_type type;
    } types[] = {{".b32", T_U32}, {".s32", T_S32}, {".f32", T_F32}, {".u32", T_U32},     {".b64", T_U64},
                 {".s64", T_S64}, {".u64", T_U64}, {".f64", T_F64}, {".pred", T_PRED},   {".b16", T_U16},
                 {".u16", T_U16}, {".s16", T_S16}, {".f16", T_F16}, {".f16x2", T_F16X2}, {".b8", T_U8},
                 {".u8", T_U8},   {".s8", T_S8}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (token_is(t, types[i].name))
            return types[i].type;
    return T_NONE;
}

static uint64_t bits_of_real(double value, bool is_double) {
    const float single = (float)value;
    uint64_t bits = 0;
    memcpy(&bits, is_double ? (const void *)&value : &single, is_double ? sizeof value : sizeof single);
    return bits;
}

/* 0f3F800000 and 0d3FF0000000000000 are the bits of 1.0. */
uint64_t take_literal(reader *r, ptx_type type) {
    const bool is_negative = take_if(&r->s, "-"), is_double = bytes_in(type) == 8;
    const token t = r->s.next;
    const int form = is_number(t) && t.length > 2 ? tolower(t.start[1]) : 0;
    const bool has_point = is_number(t) && memchr(t.start, '.', (size_t)t.length);
    const uint64_t whole = take_number(&r->s);
    double value = has_point ? strtod(t.start, NULL) : (double)whole;
    if (form == 'f' || form == 'd') {
        const uint64_t bits = strtoull(t.start + 2, NULL, 16);
        float single;
        if (!is_float_type(type) || is_double == (form == 'd'))
            return bits ^ (uint64_t)is_negative << (form == 'd' ? 63 : 31);
        memcpy(&single, &bits, sizeof single);
        memcpy(&value, &bits, sizeof value);
        value = form == 'f' ? (double)single : value;
    } else if (!has_point && type != T_F32 && type != T_F64) {
        return is_negative ? -whole : whole;
    }
    return bits_of_real(is_negative ? -value : value, is_double);
}
