/* Reads functions' prototypes from an object's debugging data.
 *
 * Compilers record a function that is only declared without the names of its parameters, or not at all. So
 * kit/declare.awk makes a second object, in which a function isalab_names_F has the parameters of F, and a
 * variable isalab_type_F points to its type. */
#include "load/symbols.h"

#include "base/alloc.h"
#include "base/debug_info.h"
#include <ctype.h>
#include <stdlib.h>

enum { DEEPEST = 12 }; /* of types in types, and of namespaces */

static bool is_qualifier(int tag) {
    return tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type;
}

static bool is_pointer(int tag) {
    return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type;
}

/* The type of an entry, much as C writes it: "const float *". */
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it
static text spelling_of(Dwarf_Die *entry, int depth) {
    Dwarf_Die type;
    if (depth > DEEPEST || !type_of(entry, &type))
        return text_of("void");
    const int tag = dwarf_tag(&type);
    if (dwarf_diename(&type))
        return text_of("%s", dwarf_diename(&type));
    if (!is_pointer(tag) && !is_qualifier(tag) && tag != DW_TAG_array_type)
        return text_of(tag == DW_TAG_subroutine_type ? "function" : "struct");
    const text inner = spelling_of(&type, depth + 1);
    const bool has_star = strchr(inner.s, '*');
    if (is_pointer(tag))
        return text_of("%s%s%c", inner.s, has_star ? "" : " ", tag == DW_TAG_pointer_type ? '*' : '&');
    return text_of("%s%s", tag == DW_TAG_const_type && !has_star ? "const " : "", inner.s);
}

/* Goes from an entry to its type, past typedefs and qualifiers, and with `arrays` past the rows of an array
 * too. False for void. */
static bool plain_type_of(Dwarf_Die *entry, Dwarf_Die *type, bool arrays, bool *is_const) {
    *type = *entry;
    for (int depth = 0; depth < 2 * DEEPEST && type_of(type, type); depth++) {
        const int tag = dwarf_tag(type);
        *is_const = *is_const || tag == DW_TAG_const_type;
        if (!is_qualifier(tag) && tag != DW_TAG_typedef && tag != DW_TAG_enumeration_type &&
            !(arrays && tag == DW_TAG_array_type && !dwarf_hasattr(type, DW_AT_GNU_vector)))
            return true;
    }
    return false;
}

/* SAME_TYPE unless it is one of ours. */
static element_type number_type(Dwarf_Die *type) {
    const size_t encoding = number_of(type, DW_AT_encoding);
    const element_type found = type_with(size_of(type), encoding == DW_ATE_float,
                                         encoding == DW_ATE_signed || encoding == DW_ATE_signed_char);
    return dwarf_tag(type) != DW_TAG_base_type || encoding == DW_ATE_complex_float || found == TYPE_COUNT
               ? SAME_TYPE
               : found;
}

static interface_value value_of(Dwarf_Die *entry) {
    interface_value value = {.form = IS_VOID};
    Dwarf_Die type, pointee;
    if (!plain_type_of(entry, &type, false, &(bool){false}))
        return value;
    if (!is_pointer(dwarf_tag(&type))) {
        value.type = number_type(&type);
        value.form = value.type == SAME_TYPE ? IS_OTHER : IS_NUMBER;
    } else if (!plain_type_of(&type, &pointee, true, &value.is_const)) {
        value.form = IS_POINTER;
    } else {
        value.type = number_type(&pointee);
        value.form = is_pointer(dwarf_tag(&pointee)) || dwarf_tag(&pointee) == DW_TAG_subroutine_type
                         ? IS_OTHER
                         : IS_POINTER;
    }
    return value;
}

static void append_declaration(text *t, text type, const char *name) {
    const bool needs_space = *name && !strchr("*&", type.s[strlen(type.s) - 1]);
    text_append(t, "%s%s%s", type.s, needs_space ? " " : "", name);
}

/* nvcc numbers the parameters of a __global__ function, in place of their names. */
static const char NUMBERED[] = "__cuda_";

/* The parameters are the children of one entry, and the result is the type of another. */
static interface interface_of(const char *name, Dwarf_Die *with_parameters, Dwarf_Die *with_result) {
    interface own = {.result = value_of(with_result)};
    append_declaration(&own.spelling, spelling_of(with_result, 0), name);
    text_append(&own.spelling, "(");
    EACH_CHILD (child, with_parameters) {
        if (dwarf_tag(child) != DW_TAG_formal_parameter)
            continue;
        const char *given = dwarf_diename(child) ? dwarf_diename(child) : "";
        interface_value value = value_of(child);
        snprintf(value.name, sizeof value.name, "%s", starts_with(given, NUMBERED) ? "" : given);
        text_append(&own.spelling, "%s", own.count ? ", " : "");
        append_declaration(&own.spelling, spelling_of(child, 0), value.name);
        if (own.count < COUNT_OF(own.parameters))
            own.parameters[own.count] = value;
        own.count++;
    }
    text_append(&own.spelling, ")");
    return own;
}

/* Only a build with CUDA has this, and only CUDA's kernels need it. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((weak)) char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

/* DWARF writes a template's argument as 256 where a demangled name has 256u. */
static text without_suffixes(const char *name) {
    text t = {""};
    for (const char *at = name; *at; at += isdigit((unsigned char)*at) ? 1 + strspn(at + 1, "ul") : 1)
        text_append(&t, "%c", *at);
    return t;
}

static bool is_instance(const symbol *s, const char *name) {
    char *whole =
        s->kind == A_GPU_KERNEL && __cxa_demangle ? __cxa_demangle(s->link_name, NULL, NULL, NULL) : NULL;
    const text own = without_suffixes(whole ? whole : ""), wanted = text_of("%s(", without_suffixes(name).s);
    const char *found = strstr(own.s, wanted.s);
    free(whole);
    return found && (found == own.s || strchr(" :", found[-1]));
}

/* The entry of a static function in C++ has no link name. Nor has that of a kernel that is a template, or is
 * in a namespace with no name. */
static bool has_names(const symbol *s, const char *name, const char *link_name) {
    if (link_name || strchr(s->link_name, '.'))
        return same(s->link_name, link_name ? link_name : name);
    return same(s->link_name, name) || starts_with(s->link_name, text_of("_ZL%zu%s", strlen(name), name).s) ||
           is_instance(s, name);
}

__attribute__((format(printf, 2, 3))) static void name_symbol(char name[LONGEST_NAME], const char *format,
                                                              ...) {
    va_list parts;
    va_start(parts, format);
    print_or_shorten(name, LONGEST_NAME, 0, format, parts);
    va_end(parts);
}

/* C++ declares a function in its namespace, and defines it outside. Code that was inlined or cloned has a
 * further entry, which may lack parameters. */
static void read_function(symbol_table *table, Dwarf_Die *entry, const char *scope) {
    Dwarf_Attribute attribute;
    const char *name = dwarf_diename(entry);
    const char *link_name = dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_linkage_name, &attribute));
    for (symbol *s = table->symbols; name && s < table->symbols + table->symbol_count; s++) {
        if (s->kind == A_DECLARATION || !has_names(s, name, link_name) ||
            dwarf_hasattr(entry, DW_AT_abstract_origin))
            continue;
        if (!dwarf_hasattr(entry, DW_AT_specification) || same(s->name, s->link_name))
            name_symbol(s->name, "%s%s", scope, name);
        for (char *comma; (comma = strchr(s->name, ','));) /* --function takes a comma list */
            memmove(comma, comma + 1, strlen(comma));
        if (!dwarf_hasattr(entry, DW_AT_declaration))
            s->interface = interface_of(s->name, entry, entry);
    }
}

/* `void f();` says nothing of its parameters. */
static void read_declaration(symbol_table *table, Dwarf_Die *parent, Dwarf_Die *variable, const char *scope,
                             const char *name) {
    Dwarf_Die pointer, function;
    symbol s = {.kind = A_DECLARATION};
    name_symbol(s.name, "%s%s", scope, name);
    if (!type_of(variable, &pointer) || !type_of(&pointer, &function))
        return;
    EACH_CHILD (child, parent)
        if (dwarf_diename(child) && same(dwarf_diename(child), text_of("isalab_names_%s", name).s))
            s.interface = interface_of(s.name, child, &function);
    if (s.interface.count)
        *APPEND(table->symbols, table->symbol_count) = s;
}

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it
static void read_scope(symbol_table *table, Dwarf_Die *parent, const char *scope, int depth) {
    static const char VARIABLE[] = "isalab_type_";
    EACH_CHILD (child, parent) {
        const int tag = dwarf_tag(child);
        const char *name = dwarf_diename(child) ? dwarf_diename(child) : "";
        if (tag == DW_TAG_subprogram)
            read_function(table, child, scope);
        else if (tag == DW_TAG_variable && starts_with(name, VARIABLE))
            read_declaration(table, parent, child, scope, name + strlen(VARIABLE));
        else if (tag == DW_TAG_namespace && depth < DEEPEST)
            read_scope(table, child, text_of("%s%s%s", scope, name, *name ? "::" : "").s, depth + 1);
    }
}

/* An assembler may describe its functions too, but knows nothing of their parameters. */
void read_prototypes(symbol_table *table, const char *object) {
    debug_info info = debug_info_open(object);
    for (Dwarf_Die *unit = NULL; (unit = next_unit(&info, unit));)
        if (dwarf_srclang(unit) != DW_LANG_Mips_Assembler)
            read_scope(table, unit, "", 0);
    debug_info_close(&info);
}
