/* The traced build calls a hook in each block of code. objdump lists all of those calls with their lines, and
 * a worker notes which are made. */
#include "reference/probe/branches.h"

#include "base/alloc.h"
#include "calling/listing.h"
#include "platform/clock.h"
#include "platform/worker.h"
#include "reference/judge/oracle.h"
#include "reference/probe/trace.h"
#include "reference/probe/trial.h"
#include "reference/size.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uintptr_t address, function; /* what follows its call of the hook, and the start of its function */
    text place;
} block;

typedef struct {
    reference *reference;
    const problem *problems;
    size_t problem_count;
    block *blocks;
    size_t block_count;
    block_set entered;
    bool is_complete; /* every block was entered, or every problem tried */
} search;

/* A function begins "0000000000001139 <name>:", a source line is "/folder/hw.c:12", perhaps with a remark,
 * and an instruction "  1141:<tab>call   1030 <isalab_trace_pc@plt>". */
static void read_listing(search *s, char *listing, uintptr_t base) {
    uintptr_t address, function = 0;
    text place = {""};
    bool follows_a_call = false;
    for (char *line; (line = strsep(&listing, "\n"));) {
        int length = 0;
        if (line[0] == ' ' && sscanf(line, "%zx:", &address) == 1) {
            if (follows_a_call)
                s->blocks[s->block_count - 1].address = base + address;
            follows_a_call = function && strstr(line, "<isalab_trace_pc");
            if (follows_a_call)
                *APPEND(s->blocks, s->block_count) = (block){0, function, place};
        } else if (sscanf(line, "%zx <%n", &address, &length) == 1 && length) {
            function = strncmp(line + length, "isalab_", strlen("isalab_")) == 0 ? 0 : address;
        } else {
            source_line_in(line, &place);
        }
    }
}

/* A function that was never entered is one of `before` or `after`, or has its caller's branch to stand for
 * it. */
static bool is_untaken(const search *s, const block *b) {
    if (has_block(&s->entered, b->address))
        return false;
    for (const block *other = s->blocks; other < s->blocks + s->block_count; other++)
        if (other->function == b->function && has_block(&s->entered, other->address))
            return true;
    return false;
}

static bool any_untaken(const search *s) {
    for (const block *b = s->blocks; b < s->blocks + s->block_count; b++)
        if (is_untaken(s, b))
            return true;
    return false;
}

/* The traced build is slow, so it stops when all is found, and spends only so long on the short problems.
 * Each long one then gets a call, for the branches that depend on the size. */
static void try_problems(void *argument) {
    const double most_seconds = 0.5, longest_call = 0.005;
    search *s = argument;
    trial t = {.reference = s->reference};
    size_t last_size = SIZE_MAX;
    worker_silence();
    note_blocks_in(&s->entered);
    for (const problem *p = s->problems; p < s->problems + s->problem_count; p++) {
        if (s->entered.count && !any_untaken(s))
            break;
        if (p->n == last_size && (clock_of_thread() > most_seconds || p->n > THOROUGH_UP_TO))
            continue;
        if (p->n != last_size && p->n > WHOLE && p->n < last_size + last_size / 8 && p->n != LONGEST)
            continue;
        if (last_size != SIZE_MAX && cost_of(p).worst_seconds > longest_call)
            continue;
        last_size = p->n;
        t.problem = *p;
        t.recipe = recipe_of(p);
        const call_end end = trial_run(&t, ISALAB_ORACLE);
        if (is_an_answer(&t.problem, &t.recipe, &end))
            trial_run(&t, ISALAB_TRACED);
    }
    s->is_complete = true;
}

text untaken_branches(const reference *r, const problem problems[], size_t count) {
    const uintptr_t entry = (uintptr_t)r->builds[problems->type][ISALAB_TRACED]->entry;
    search *s = shared_allocate(sizeof *s);
    text object, lines = {""};
    uintptr_t offset;
    bool ok = locate_code(entry, &object, &offset);
    char *listing = ok ? list_object(host_isa(), object.s,
                                     (const char *[]){"-l", "-j", ".text", "--no-show-raw-insn", NULL}, &ok)
                       : NULL;
    *s = (search){r->workload.own, problems, .problem_count = count};
    if (ok)
        read_listing(s, listing, entry - offset);
    if (s->block_count)
        worker_run(try_problems, s, NULL);
    for (const block *b = s->blocks; s->is_complete && b < s->blocks + s->block_count; b++)
        if (is_untaken(s, b) && !strstr(text_of(" %s,", lines.s).s, text_of(" %s,", b->place.s).s))
            text_join(&lines, ", ", b->place.s);
    free(listing);
    free(s->blocks);
    shared_free(s, sizeof *s);
    return lines;
}
