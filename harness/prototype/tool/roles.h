/* Decides what each parameter of a reference is for, once its type is known. */
#pragma once

#include "prototype/prototype.h"

/* Marks the dimensions, and refuses what the pragmas say of a parameter that cannot be so. An error's words
 * follow the function's name. */
bool assign_roles(prototype *p, error *e);
