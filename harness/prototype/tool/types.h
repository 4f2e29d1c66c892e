/* Finds what a reference's types are, from the compiler's own debugging data. */
#pragma once

#include "prototype/prototype.h"

/* `object` is the path of what write_types wrote, compiled. An error's words follow the function's name. */
bool read_types(prototype *p, const char *object, error *e);
