/* What kernels' files and references have in common before and after the compiler. */
#pragma once

#include "base/error.h"

/* The errors' words follow the file's name. */
bool is_readable(const char *path, error *e);
bool is_text_file(const char *path, error *e);
/* The line that says most among a failed build's messages, which it cuts into lines. */
const char *first_error(char *messages);
/* Whether they tell of a full disk. */
bool is_for_want_of_room(const char *messages);

/* A function's definition from its name on, without comments and spaces, for the caller to free; or NULL. */
char *definition_in(const char *path, const char *function);
/* Whether the file has that definition, which may be NULL. */
bool defines_alike(const char *path, const char *function, const char *definition);
