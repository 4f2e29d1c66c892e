/* The shapes that a sweep tries a view with: a property test, made from the seed alone. */
#pragma once

#include "view.h"

/* Shapes that fit the form, for the caller to free. */
isalab_shape *shapes_to_try(const view_form *form, uint32_t seed, size_t *count);
