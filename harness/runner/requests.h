/* What the judge can ask of a runner. A runner calls kernels, and knows no reference and no right answer.
 *
 * Loaded code runs in the program kit/runner, which gets these requests over a socket. Built-in kernels are
 * trusted, so the judge serves their requests itself, with the same code. Every pointer inside a request or a
 * reply is an address in the runner. Each kind's structs are in the header that its comment names. */
#pragma once

#include <stddef.h>

typedef enum {
    SAY_HELLO,
    OPEN_LIBRARY, /* kernels.h */
    DESCRIBE_KERNEL,
    FIND_KERNEL,
    CALL_OPTION,
    PATCH_CODE,
    LOCATE_CODE,
    MAP_PAGES,
    UNMAP_PAGES,
    FIND_STACK, /* shield.h */
    CALL_SHIELDED,
    /* An emulated runner has none of the rest. */
    USE_CORES, /* timing.h */
    TIME_CALLS,
    FOLLOW_CALL,
    GPU_COMMAND, /* gpu.h */
    GPU_BIND,
    GPU_WATCH_STREAMS,
    GPU_BEGIN_JOURNEY,
    GPU_MAKE_JOURNEY,
    SIMULATOR_SET_UP, /* simulated.h */
    SIMULATOR_REPORT,
    SIMULATOR_LINES,
    SIMULATOR_SURVEY,
    REQUEST_KINDS
} request_kind;

typedef struct {
    request_kind kind;
    int file; /* a descriptor that goes with it, or 0 */
    const void *request;
    size_t request_bytes;
    void *reply; /* a request with no reply is not waited for */
    size_t reply_bytes;
    const void *data; /* a further part, of any length */
    size_t data_bytes;
} runner_message;

/* The usual fields of a message, from a pointer to each struct. */
#define REQUEST(pointer) .request = (pointer), .request_bytes = sizeof *(pointer)
#define REPLY(pointer) .reply = (pointer), .reply_bytes = sizeof *(pointer)

/* Does what the message asks, in this process. */
void serve(const runner_message *m);
