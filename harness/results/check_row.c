#include "results/check_row.h"

#include "base/alloc.h"
#include "base/table.h"
#include <stdlib.h>

void write_check_row_fields(FILE *out, const char *const keys[4], bool built, const check_result *result,
                            bool is_last) {
    for (size_t i = 0; i < 4; i++)
        csv_field(out, keys[i]);
    fprintf(out, "%s,%s,", verdict_names[result->verdict], verdict_names[built ? PASS : result->verdict]);
    for (aspect a = 0; a < ASPECT_COUNT; a++)
        fprintf(out, "%s,", verdict_names[built ? result->aspects[a] : SKIP]);
    csv_field(out, result->warning.s);

    char *reason = new_text("%s", result->verdict == PASS || result->finding_count ? "" : result->reason.s);
    for (const finding *f = result->findings; f < result->findings + result->finding_count; f++) {
        char *longer = new_text("%s%s%s%s%s%s%s", reason, *reason ? ". Also " : "", f->fault.what.s,
                                f->data.s[0] ? ". The data: " : "", f->data.s,
                                f->fault.cause.s[0] ? ". Likely cause: " : "", f->fault.cause.s);
        free(reason);
        reason = longer;
    }
    (is_last ? csv_last_field : csv_field)(out, reason);
    free(reason);
}
