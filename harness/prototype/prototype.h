/* Reads a reference's parameter list and pragmas. It works out no type and no expression: it keeps their
 * text, and generate.h hands that to the compiler. */
#pragma once

#include "base/error.h"
#include "prototype/tokens.h"
#include "workload/problem.h"

/* Longer would not fit in a `text`. */
enum { LONGEST_SPELLING = 400 };
enum { MOST_LITERALS = 64, LONGEST_FIELD_NAME = 63 };

typedef struct {
    text spelling; /* "" if it is not stated */
    int line;
} expression;

typedef struct {
    char name[LONGEST_FIELD_NAME + 1];
    element_type type;
    size_t offset;
    unsigned marks;
} declared_field;

typedef struct {
    text name, spelling;
    int line;
    unsigned marks; /* see isalab/reference.h */
    expression facts[ISALAB_FACTS];
    /* tool/types.h sets the rest, and more marks. */
    element_type type;
    size_t bytes, field_count;
    declared_field fields[ISALAB_MOST_FIELDS];
} declared_parameter;

/* A function that the pragma before or after names. */
typedef struct {
    text name; /* "" without that pragma */
    enum { NO_RESULT, BY_VALUE, BY_POINTER } takes_result;
} declared_stage;

typedef struct {
    text file; /* as a C string, as is `about` unless it is "" */
    text about, declaration;
    char *type_definitions;      /* those that its parameters and its result need */
    unsigned types;              /* a bit for each element_type that T may be; 0 without that pragma */
    declared_parameter function; /* its name, its result and its own facts */
    declared_parameter parameters[MAX_PARAMETERS];
    size_t count;
    declared_stage stages[ISALAB_STAGES];
    double literals[MOST_LITERALS];
    size_t literal_count;
    bool is_product;
    size_t matrices[ISALAB_MATRICES];
} prototype;

static inline bool is_array(const declared_parameter *x) {
    return x->marks & ISALAB_IS_ARRAY;
}

/* `function` is NULL for the file's only one. An error's words follow the name of the file. `p` must be
 * zeroed, or have been parsed into before. */
bool prototype_parse(prototype *p, const char *preprocessed, const char *function, error *e);

/* pragmas.c */
bool prototype_add_pragma(prototype *p, const token *pragma, error *e);
/* Whether it is the pragma before or after, with this function. */
bool pragma_names_stage(const token *pragma, const token *function);

/* context.c: what the rest of the file adds to a function. The definitions are for the caller to free. */
char *definitions_needed(const prototype *p, const token_list *tokens);
void add_literals(prototype *p, const token *first, const token *end);
