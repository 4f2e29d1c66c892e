/* The names of the memory modes and of the phases of a call. */
#include "registry/memory.h"

#include "base/text.h"

const char *const memory_names[MEMORY_COUNT] = {"host",    "device",           "pageable",
                                                "pinned",  "streamed",         "mapped",
                                                "managed", "managed_prefetch", "managed_advise"};
const char *const phase_names[PHASE_COUNT] = {"h2d", "kernel", "d2h"};

memory_mode memory_named(const char *name) {
    memory_mode m = HOST;
    while (m < MEMORY_COUNT && !same(memory_names[m], name))
        m++;
    return m;
}

bool is_step_name(const char *name) {
    for (phase part = 0; part < PHASE_COUNT; part++)
        if (same(name, phase_names[part]))
            return false;
    return *name && !same(name, "total") && !same(name, "prepare");
}
