#include "results/format.h"

#include "base/alloc.h"

text flags_text(row_flags f) {
    const struct {
        bool is_set;
        const char *name;
    } all[] = {{f.in_cache, "in_cache"}, {f.throttled, "throttled"}, {f.lenient, "lenient"},
               {f.periodic, "periodic"}, {f.preempted, "preempted"}, {f.stalled, "stalled"},
               {f.retry, "retry"},       {f.disturbed, "disturbed"}};
    text flags = {""};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].is_set)
            text_join(&flags, " ", all[i].name);
    return flags;
}
