/* Searches a function's branches, depth first. */
#include "simulator/ptx/flow.h"

#include "base/alloc.h"
#include <stdlib.h>
#include <sys/param.h>

/* The later of two comes first, so that what follows a loop is finished before the loop is. Returns how many.
 */
static size_t successors(const function *f, size_t at, size_t next[2]) {
    const instruction *i = &f->code[at];
    const bool leaves =
        i->opcode == OP_BRA || i->opcode == OP_RET || i->opcode == OP_EXIT || i->opcode == OP_TRAP;
    const bool goes_on = !leaves || i->guard.is_register;
    next[0] = i->opcode != OP_BRA ? at + 1 : goes_on ? MAX(i->target, at + 1) : i->target;
    next[1] = MIN(i->target, at + 1);
    return (size_t)goes_on + (i->opcode == OP_BRA);
}

/* For each instruction, how many were unfinished when the search left it; 0 if it was not reached. The caller
 * frees the array. */
static uint32_t *search_from(const function *f, size_t start) {
    uint32_t *order = allocate(f->length, sizeof *order), left = (uint32_t)f->length;
    size_t *stack = allocate(f->length, sizeof *stack), depth = 0;
    order[stack[depth++] = start] = left;
    while (depth) {
        size_t next[2], k = 0;
        const size_t count = successors(f, stack[depth - 1], next);
        while (k < count && order[next[k]])
            k++;
        if (k < count)
            order[stack[depth++] = next[k]] = left;
        else
            order[stack[--depth]] = left--;
    }
    free(stack);
    return order;
}

void rank_instructions(function *f) {
    uint32_t *order = search_from(f, 0);
    for (size_t k = 0; k < f->length; k++)
        f->code[k].rank = order[k];
    free(order);
}

bool can_reach(const function *f, const instruction *from, const instruction *to) {
    uint32_t *order = search_from(f, (size_t)(from - f->code));
    const bool is_reached = order[to - f->code];
    free(order);
    return is_reached;
}
