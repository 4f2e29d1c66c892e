/* What an object file defines, what it uses, and the prototypes that its debugging data has. */
#pragma once

#include "registry/interface.h"
#include <stdio.h>

enum { LONGEST_NAME = 256 };

typedef struct {
    enum { A_FUNCTION, A_GPU_KERNEL, SOME_DATA, A_DECLARATION } kind;
    char name[LONGEST_NAME];      /* as its source has it */
    char link_name[LONGEST_NAME]; /* which differs in C++ */
    interface interface;
} symbol;

/* Both are link names. */
typedef struct {
    char user[LONGEST_NAME]; /* a function; or "" for data */
    char used[LONGEST_NAME];
    bool is_undefined; /* in this file */
} symbol_use;

typedef struct {
    symbol *symbols; /* the global ones, by name */
    symbol_use *uses;
    size_t symbol_count, use_count;
} symbol_table;

/* An object may be anybody's, so only a worker should call these two. `declared` is the second object of
 * kit/compile-file. */
symbol_table read_symbols(const char *object, const char *declared);
/* Where a linked library has the symbol; 0 if it has none. */
uintptr_t address_in_library(const char *library, const char *link_name);

/* From a worker to its parent. Both close the stream. */
void send_symbols(const symbol_table *table, FILE *out);
symbol_table receive_symbols(FILE *in);

/* NULL if the file defines none. */
const symbol *defined_symbol(const symbol_table *table, const char *link_name);

/* prototypes.c: gives the table's functions their prototypes, and adds those that are only declared. */
void read_prototypes(symbol_table *table, const char *object);
