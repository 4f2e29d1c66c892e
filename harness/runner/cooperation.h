/* For a workload whose shares depend on each other, as a scan's do: code that each thread runs in place of
 * one call, and that calls the kernel on pieces. It is linked into the runner, and so sees only arguments. */
#pragma once

#include "runner/arguments.h"

/* One thread's view of a call that several make together. */
typedef struct team_member {
    size_t thread, threads;
    size_t call;           /* from 1; no thread begins a call until all have ended the one before */
    void *shared;          /* memory that they share, zeroed before the first call */
    const uint64_t *whole; /* the arguments for the whole problem, in the workload's order */
    bool is_float;         /* whether its elements are */
    uint64_t (*call_kernel)(const struct team_member *c, const uint64_t arguments[]);
    void *harness; /* for call_kernel */
} team_member;

typedef struct {
    const char *workload;
    /* Calls the kernel at least once, and returns a partial result. */
    uint64_t (*cooperate)(const team_member *c);
    size_t (*shared_bytes)(const uint64_t whole[], size_t threads);
} cooperation;

void cooperation_register(const cooperation *c);
#define COOPERATION(name, ...)                                                                               \
    __attribute__((constructor)) static void register_##name##_cooperation(void) {                           \
        static const cooperation own = {#name, __VA_ARGS__};                                                 \
        cooperation_register(&own);                                                                          \
    }
