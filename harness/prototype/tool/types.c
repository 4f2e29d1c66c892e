/* Reads types from DWARF, through libdw, and flattens a struct into the numbers that it holds. */
#include "prototype/tool/types.h"

#include "base/debug_info.h"
#include "prototype/generate.h"
#include <stdlib.h>

typedef struct {
    declared_parameter *into;
    bool is_generic;
    text refusal; /* what the type holds that cannot be taken */
} flattening;

static void refuse(flattening *f, const char *name, const char *what) {
    if (!f->refusal.s[0])
        f->refusal =
            *name ? text_of("its field %s is %s", name + (*name == '.'), what) : text_of("it is %s", what);
}

static void add_number(flattening *f, text name, size_t offset, size_t encoding, size_t bytes) {
    element_type type = type_with(bytes, encoding == DW_ATE_float,
                                  encoding == DW_ATE_signed || encoding == DW_ATE_signed_char);
    if (type == TYPE_COUNT) {
        refuse(f, name.s, "no integer of 8 to 64 bits, float or double");
    } else if (f->into->field_count == ISALAB_MOST_FIELDS) {
        refuse(f, "", text_of("made of more than %d numbers", ISALAB_MOST_FIELDS).s);
    } else {
        declared_field *added = &f->into->fields[f->into->field_count++];
        *added = (declared_field){"", type, offset, encoding == DW_ATE_boolean ? ISALAB_IS_BOOL : 0};
        snprintf(added->name, sizeof added->name, "%.*s", LONGEST_FIELD_NAME, name.s);
    }
}

static void flatten(flattening *f, Dwarf_Die type, text name, size_t offset);

static void flatten_members(flattening *f, Dwarf_Die *type, text name, size_t offset) {
    Dwarf_Die member, member_type;
    if (dwarf_child(type, &member) != 0) {
        refuse(f, name.s, "a struct with no fields");
        return;
    }
    do {
        if (dwarf_tag(&member) != DW_TAG_member || !type_of(&member, &member_type))
            continue;
        text inner = dwarf_diename(&member) ? text_of("%s.%s", name.s, dwarf_diename(&member)) : name;
        if (dwarf_hasattr(&member, DW_AT_bit_size))
            refuse(f, inner.s, "a bit-field");
        flatten(f, member_type, inner, offset + number_of(&member, DW_AT_data_member_location));
    } while (dwarf_siblingof(&member, &member) == 0);
}

/* An array of several dimensions is numbered as one. */
static void flatten_elements(flattening *f, Dwarf_Die *type, text name, size_t offset) {
    Dwarf_Die element;
    size_t each = type_of(type, &element) ? size_of(&element) : 0, bytes = size_of(type);
    if (!each || !bytes)
        refuse(f, name.s, "an array of no fixed length");
    for (size_t at = 0; each && at < bytes && !f->refusal.s[0]; at += each)
        flatten(f, element, text_of("%s[%zu]", name.s, at / each), offset + at);
}

static void flatten(flattening *f, Dwarf_Die type, text name, size_t offset) {
    size_t encoding = number_of(&type, DW_AT_encoding), bytes = size_of(&type);
    int tag = dwarf_tag(&type);
    if (tag == DW_TAG_typedef && f->is_generic && list_matches("T,U", dwarf_diename(&type))) {
        refuse(f, name.s, "a type that changes with T; write T itself in the prototype");
    } else if (tag == DW_TAG_base_type && encoding == DW_ATE_complex_float) {
        add_number(f, text_of("%s.re", name.s), offset, DW_ATE_float, bytes / 2);
        add_number(f, text_of("%s.im", name.s), offset + bytes / 2, DW_ATE_float, bytes / 2);
    } else if (tag == DW_TAG_base_type) {
        add_number(f, name, offset, encoding, bytes);
    } else if (tag == DW_TAG_structure_type) {
        flatten_members(f, &type, name, offset);
    } else if (tag == DW_TAG_array_type) {
        flatten_elements(f, &type, name, offset);
    } else if (tag == DW_TAG_pointer_type || tag == DW_TAG_union_type) {
        refuse(f, name.s, tag == DW_TAG_union_type ? "a union" : "a pointer");
    } else if (type_of(&type, &type)) { /* a typedef, a qualifier or an enum */
        flatten(f, type, name, offset);
    } else {
        refuse(f, name.s, "void");
    }
}

/* A plain number has no fields. */
static bool read_type(const prototype *p, declared_parameter *x, Dwarf_Die *variable, error *e) {
    Dwarf_Die pointer, type;
    flattening f = {x, p->types != 0, {""}};
    bool is_void = !type_of(variable, &pointer) || !type_of(&pointer, &type);
    if (is_void && x == &p->function)
        x->marks |= ISALAB_IS_VOID;
    if (x->marks & ISALAB_IS_VOID || (p->types && same(x->spelling.s, "T")))
        return true;
    if (is_void)
        refuse(&f, "", "void");
    else
        flatten(&f, type, (text){""}, 0);
    if (!is_void && size_of(&type) > ISALAB_LARGEST_STRUCT)
        refuse(&f, "", text_of("larger than %d bytes", ISALAB_LARGEST_STRUCT).s);
    if (f.refusal.s[0] || !x->field_count)
        return BAD_INPUT(e, "%s %s%s%s, and %s. Use integers, float and double, and structs of those",
                         x == &p->function ? "returns" : "has the parameter",
                         x == &p->function ? "" : x->name.s,
                         x == &p->function ? ""
                         : is_array(x)     ? ", an array of "
                                           : ", of the type ",
                         x->spelling.s, f.refusal.s);
    x->type = x->fields[0].type;
    x->bytes = size_of(&type);
    if (!x->fields[0].name[0]) {
        x->marks |= x->fields[0].marks;
        x->field_count = 0;
    }
    return true;
}

static bool read_variables(prototype *p, Dwarf_Die *unit, error *e) {
    Dwarf_Die entry;
    size_t found = 0, number;
    for (int end = dwarf_child(unit, &entry); !end; end = dwarf_siblingof(&entry, &entry)) {
        const char *name = dwarf_tag(&entry) == DW_TAG_variable ? dwarf_diename(&entry) : NULL;
        if (!name || sscanf(name, TYPE_VARIABLE "%zu", &number) != 1 || number > p->count)
            continue;
        if (!read_type(p, number < p->count ? &p->parameters[number] : &p->function, &entry, e))
            return false;
        found++;
    }
    return found > p->count || BAD_INPUT(e, "has types that the compiler did not describe");
}

bool read_types(prototype *p, const char *object, error *e) {
    debug_info info = debug_info_open(object);
    Dwarf_Die *unit = next_unit(&info, NULL);
    bool ok = unit ? read_variables(p, unit, e)
                   : BAD_INPUT(e, "has types that cannot be read: %s", dwfl_errmsg(-1));
    debug_info_close(&info);
    return ok;
}
