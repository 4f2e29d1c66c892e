/* Keeps the graph of facts, and the facts that lie at each flag. */
#include "simulator/checks/ordering.h"

#include "base/alloc.h"
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

/* One that only joins two others has no block. */
#define NO_BLOCK UINT64_MAX
static struct node {
    uint64_t block;
    moment time, last_barrier; /* nothing that it leads to is later than the first */
    unsigned first_thread;
    knowledge older[2];
    uint64_t last_search;
} * nodes;
static size_t node_count;

typedef struct {
    uint64_t address, block;
    knowledge facts;
} flag;
static void *flags;

void forget_knowledge(void) {
    tdestroy(flags, free);
    flags = NULL;
    node_count = 0;
    APPEND(nodes, node_count)->block = NO_BLOCK;
}

static knowledge add_node(struct node n) {
    *APPEND(nodes, node_count) = n;
    return (knowledge)node_count - 1;
}

knowledge fact_at_fence(const warp *w, moment now) {
    return add_node(
        (struct node){w->block->number, now, w->block->last_barrier, w->first_thread, .older = {w->known}});
}

static bool has_directly(knowledge whole, knowledge part) {
    return !part || whole == part || nodes[whole].older[0] == part || nodes[whole].older[1] == part;
}

knowledge joined(knowledge a, knowledge b) {
    if (has_directly(a, b) || has_directly(b, a))
        return MAX(a, b);
    return add_node((struct node){NO_BLOCK, MAX(nodes[a].time, nodes[b].time), .older = {a, b}});
}

static int compare_flags(const void *left, const void *right) {
    const flag *a = left, *b = right;
    return a->address != b->address ? (a->address > b->address) - (a->address < b->address)
                                    : (a->block > b->block) - (a->block < b->block);
}

static flag *flag_at(uint64_t address, uint64_t block_number) {
    flag *const *found = tfind(&(flag){address, block_number, .facts = 0}, &flags, compare_flags);
    return found ? *found : NULL;
}

static void leave_facts(uint64_t address, uint64_t block_number, knowledge facts) {
    flag *f = facts ? flag_at(address, block_number) : NULL;
    if (f) {
        f->facts = joined(f->facts, facts);
    } else if (facts) {
        f = allocate(1, sizeof *f);
        *f = (flag){address, block_number, facts};
        tsearch(f, &flags, compare_flags);
    }
}

void release_at(const warp *w, uint64_t address, bool is_shared) {
    leave_facts(address, is_shared ? w->block->number : NO_BLOCK, w->released_to_all);
    leave_facts(address, w->block->number, w->released_to_block);
}

void acquire_at(warp *w, uint64_t address, bool is_shared) {
    for (int is_own = is_shared; is_own < 2 && flags; is_own++) {
        const flag *f = flag_at(address, is_own ? w->block->number : NO_BLOCK);
        if (f && f->facts != w->last_acquired)
            w->known = joined(w->known, w->last_acquired = f->facts);
    }
}

static bool covers(const struct node *n, uint64_t block_number, unsigned thread, moment time) {
    return n->block == block_number &&
           (time < n->last_barrier || (thread - n->first_thread < LANES && time < n->time));
}

/* The next question is usually answered by the same node. Otherwise the newest facts are tried first. */
bool is_known_to(warp *w, uint64_t block_number, unsigned thread, moment time) {
    static uint64_t search;
    static knowledge *stack;
    size_t depth = 0;
    if (covers(&nodes[w->last_useful], block_number, thread, time))
        return true;
    search++;
    for (*APPEND(stack, depth) = w->known; depth;) {
        const knowledge k = stack[--depth];
        struct node *n = &nodes[k];
        if (n->time <= time || n->last_search == search)
            continue;
        n->last_search = search;
        if (covers(n, block_number, thread, time))
            return (w->last_useful = k);
        *APPEND(stack, depth) = n->older[0];
        *APPEND(stack, depth) = n->older[1];
    }
    return false;
}
