#include "results/format.h"

#include "base/alloc.h"
#include "base/files.h"
#include <errno.h>
#include <stdlib.h>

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

bool is_absent_or_ours(const char *folder, const char *name, const char *columns, error *e) {
    char *contents = read_file(folder, name, NULL);
    bool ok = contents ? starts_with(contents, columns) : errno == ENOENT;
    free(contents);
    return ok ||
           BAD_INPUT(
               e, "%s/%s was not written by isalab, and would be replaced; move it, or choose another folder",
               folder, name);
}
