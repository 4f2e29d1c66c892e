/* Follows values that were never set. Reading one is harmless, since code often loads a value and then drops
 * it. It is a fault when it reaches a result, an address or a branch.
 *
 * Where it is not certain that an instruction's result depends on an unset operand, the result counts as set.
 */
#pragma once

#include "simulator/machine/state.h"

/* What unset memory holds: NaN as a float, and -1 as an integer. */
enum { UNSET_BYTE = 0xFF };

void mark_unset(region *r, size_t offset, size_t bytes);

static inline void set_doubt(frame *f, operand out, uint32_t lanes, doubt d) {
    doubt *own = &f->doubts[out.number];
    own->lanes = (own->lanes & ~lanes) | (d.lanes & lanes);
    own->from = d.lanes & lanes ? d.from : own->from;
}

/* Call each before the instruction is carried out. The first is for one that has a doubtful operand. */
void spread_doubt(frame *f, const instruction *i, uint32_t lanes);
void follow_unset_values(const warp_access *a, frame *f);
origin absent_lane_origin(const instruction *shuffle);

/* `use` is such as "decides a branch". */
void report_unset_use(const warp *w, const frame *f, const instruction *i, operand o, uint32_t lanes,
                      const char *use);
/* The same for a value that some other use is made of. */
fault unset_fault(const char *use, origin from);
