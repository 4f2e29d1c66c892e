/* What the launches so far have come to. */
#pragma once

#include "simulator/runtime/entry.h"

/* All of a report but its findings and its steps. */
extern simulator_report launches_seen;
