/* Refuses a selection that names something which does not exist, or asks a case for what it cannot take. */
#pragma once

#include "plan/selection.h"

bool selection_is_sound(const selection *s, error *e);
