/* Streams and events. The simulator does all work as soon as it is queued, and keeps track of what would be
 * sure to have been done on a GPU. */
#pragma once

#include "simulator/runtime/entry.h"

/* Notes one more piece of work on the stream. */
void queue_on(cudaStream_t stream);
/* The work that was last queued has written these bytes of memory that the host can reach. The host faults on
 * them until it has waited for that work. */
void guard_until_awaited(const region *r, size_t from, size_t to);
bool is_guarded(const void *address);
/* The simulator itself must be able to reach them. */
void set_guards(bool are_on);

/* Between these two, all work must come after what the stream has at the first, and before what it gets after
 * the second. */
void begin_ordered_work(cudaStream_t stream);
void end_ordered_work(void);
