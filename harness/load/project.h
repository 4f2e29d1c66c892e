/* The files that are loaded together, compiled; and which of them need each other. */
#pragma once

#include "load/build.h"

typedef struct {
    unit *units; /* in the order given, and then the course's */
    size_t count;
    const load_options *options;
} project;

/* Compiles each file. One that fails keeps its problem. */
project project_compile(const load_options *options);

/* Among the other units, the nearest that defines the symbol; NULL if none does. */
const unit *definer_of(const project *p, const unit *user, const char *link_name);
/* A function's prototype from the file that declares it, which `by` gets. NULL if none does. */
const interface *declaration_of(const project *p, const unit *definer, const symbol *function,
                                const unit **by);
/* Whether some other source includes this one. */
bool is_included(const project *p, const unit *u);

/* Links the unit with the others that it needs, as link_units does, and notes those in the file. */
void project_link(const project *p, const unit *u, kernel_file *file, const word_list *link_names,
                  function_addresses addresses[]);
