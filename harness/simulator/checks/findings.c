/* Passes findings on, and names places, threads and elements. */
#include "simulator/checks/findings.h"

#include "base/alloc.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_NEWS = 20, EXIT_NOT_SIMULATED = 2 };

static int exit_status;

static void print_finding(found_kind kind, const fault *f) {
    fflush(stdout);
    fprintf(stderr, "%s %s\n", kind == NOT_SIMULATED ? "SKIP: the simulator lacks" : "FAIL:", f->what.s);
    if (f->cause.s[0])
        fprintf(stderr, "    likely cause: %s\n", f->cause.s);
    exit_status = exit_status ? exit_status : kind == NOT_SIMULATED ? EXIT_NOT_SIMULATED : EXIT_FAILURE;
}

static void print_warning(const char *words) {
    fflush(stdout);
    fprintf(stderr, "warning: %s\n", words);
}

static void end_program(void) {
    fflush(NULL);
    _exit(exit_status);
}

static listener host = {print_finding, print_warning, end_program};

/* This runs after the program's own exit handlers. */
__attribute__((destructor)) static void sum_up(void) {
    if (exit_status)
        end_program();
    fflush(stdout);
    if (host.hear == print_finding && !running.thread_instructions)
        fputs("SKIP: the program ran no kernel\n", stderr);
    else if (host.hear == print_finding)
        fprintf(stderr,
                "PASS: the simulator found no fault in %zu instructions of threads. It does not judge the "
                "answer, "
                "and no time that the program prints is a GPU's.\n",
                (size_t)running.thread_instructions);
}

void set_listener(const listener *l) {
    host = *l;
}

static struct item {
    topic kind;
    source_place one, other;
} news[MOST_NEWS];
static size_t news_count;

bool is_news(topic kind, source_place one, source_place other) {
    for (const struct item *x = news; x < news + news_count; x++)
        if (x->kind == kind && ((is_same_place(x->one, one) && is_same_place(x->other, other)) ||
                                (is_same_place(x->one, other) && is_same_place(x->other, one))))
            return false;
    news[news_count < MOST_NEWS ? news_count++ : MOST_NEWS - 1] = (struct item){kind, one, other};
    return true;
}

void forget_news(void) {
    news_count = 0;
}

/* A program that goes on is told of so many. */
void report(found_kind kind, fault f) {
    static size_t count;
    if (host.hear != print_finding || kind >= FOUND_DIVERGENCE || count++ < MOST_NEWS)
        host.hear(kind, &f);
}

void warn(const char *words) {
    static size_t count;
    if (host.hear != print_finding || count++ < MOST_NEWS)
        host.hear_warning(words);
}

void stop_quietly(void) {
    host.stop();
    abort();
}

void stop_with(found_kind kind, fault f) {
    report(kind, f);
    stop_quietly();
}

void lack(const char *what) {
    stop_with(NOT_SIMULATED, (fault){.what = text_of("%s", what)});
}

/* That is how grid.sync() refuses an ordinary launch. */
void report_trap(const warp *w, unsigned lane, const instruction *i) {
    bool wants_workspace = false;
    for (const instruction *x = running.kernel->code; x < running.kernel->code + running.kernel->length; x++)
        wants_workspace = wants_workspace || (x->opcode == OP_SPECIAL && x->offset == S_WORKSPACE_LOW);
    stop_with(FOUND_BAD_CALL,
              (fault){text_of("%s traps at %s", thread_text(w, lane).s, place_text(i->place).s),
                      text_of("%s", wants_workspace && !running.workspace
                                        ? "a kernel that calls grid.sync() needs cudaLaunchCooperativeKernel"
                                        : "")});
}

text place_text(source_place place) {
    const char *slash = place.file ? strrchr(place.file, '/') : NULL;
    return place.file ? text_of("%s:%u", slash ? slash + 1 : place.file, place.line)
                      : text_of("an unknown line");
}

static text index_text(uint64_t number, const unsigned sides[3]) {
    const size_t x = number % sides[0], y = number / sides[0] % sides[1], z = number / sides[0] / sides[1];
    return sides[2] > 1   ? text_of("(%zu, %zu, %zu)", x, y, z)
           : sides[1] > 1 ? text_of("(%zu, %zu)", x, y)
                          : text_of("%zu", x);
}

text thread_number_text(unsigned thread) {
    return index_text(thread, running.shape.block);
}

text block_number_text(uint64_t number) {
    return index_text(number, running.shape.grid);
}

text thread_text(const warp *w, unsigned lane) {
    return text_of("thread %s of block %s", thread_number_text(w->first_thread + lane).s,
                   block_number_text(w->block->number).s);
}

text region_text(const region *r) {
    if (r->kind == PRIVATE_MEMORY)
        return text_of(r->lane_stride ? "its local arrays" : "its parameters");
    if (r->kind == SHARED_MEMORY)
        return text_of(r->name.s[0] ? "the shared variable %s" : "dynamic shared memory%s", r->name.s);
    return r->name.s[0] ? r->name : text_of("an allocation of %zu bytes", r->bytes);
}

text element_text_in(const region *r, uint64_t address, size_t element_bytes) {
    const long size = (long)(r->element_bytes ? r->element_bytes : element_bytes);
    const long offset = (long)(address - r->start - r->first),
               index = (offset < 0 ? offset - size + 1 : offset) / size;
    if (!index && r->end - r->first == (size_t)size && !r->element_bytes)
        return region_text(r);
    if (r->element_bytes)
        return text_of("%s[%ld]", r->name.s, index);
    return text_of("element %ld of %s", index, region_text(r).s);
}
