/* An object file's debugging data, DWARF, through libdw. */
#pragma once

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdbool.h>

typedef struct {
    Dwfl *session;
    Dwfl_Module *module; /* NULL if the file could not be read; dwfl_errmsg then says why */
} debug_info;

/* Call debug_info_close either way. */
debug_info debug_info_open(const char *object);
void debug_info_close(debug_info *info);
/* The compilation unit after this one, or with NULL the first; NULL past the last. */
Dwarf_Die *next_unit(const debug_info *info, Dwarf_Die *unit);

/* The type of an entry, or the one that a type is made from. False for void. */
bool type_of(Dwarf_Die *entry, Dwarf_Die *type);
/* An attribute's value; 0 if the entry lacks it. */
size_t number_of(Dwarf_Die *entry, unsigned name);
size_t size_of(Dwarf_Die *type);

#define EACH_CHILD(child, parent)                                                                            \
    for (Dwarf_Die child##_entry, *child = dwarf_child(parent, &child##_entry) ? NULL : &child##_entry;      \
         child; child = dwarf_siblingof(child, child) ? NULL : child)
