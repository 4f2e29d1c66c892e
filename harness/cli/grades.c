/* check --csv. docs/coursework.md describes the columns. */
#include "cli/verdicts.h"

#include "base/alloc.h"
#include "base/table.h"
#include <stdlib.h>

void print_grade_header(void) {
    puts("path,workload,type,variant,verdict,build,answer,tails,n_zero,alignment,bounds,convention,warning,"
         "reason");
}

static void print_row(const char *const keys[4], bool built, const check_result *result) {
    for (size_t i = 0; i < 4; i++)
        csv_field(stdout, keys[i]);
    printf("%s,%s,", verdict_names[result->verdict], verdict_names[built ? PASS : FAIL]);
    for (aspect a = 0; a < ASPECT_COUNT; a++)
        printf("%s,", verdict_names[built ? result->aspects[a] : SKIP]);
    csv_field(stdout, result->warning ? result->warning : "");

    char *reason = new_text("%s", result->verdict == PASS || result->finding_count ? "" : result->reason.s);
    for (const finding *f = result->findings; f < result->findings + result->finding_count; f++) {
        char *longer = new_text("%s%s%s%s%s", reason, *reason ? ". Also " : "", f->fault.what.s,
                                f->fault.cause.s[0] ? ". Likely cause: " : "", f->fault.cause.s);
        free(reason);
        reason = longer;
    }
    csv_last_field(stdout, reason);
    free(reason);
}

void print_grade(const variant *v, const check_result *result, const void *o) {
    (void)o;
    print_row((const char *[]){v->declared->source, v->workload->name, type_names[v->type], v->name},
              !is_broken(v->file), result);
}

size_t print_unregistered_grades(void) {
    size_t count = 0;
    const kernel_file *file;
    for (size_t i = 0; (file = loaded_file_at(i)); i++)
        if (is_unregistered(file)) {
            print_row((const char *[]){file->path, "", "", ""}, false,
                      &(check_result){FAIL, .reason = text_of("%s", file->problem.text)});
            count++;
        }
    return count;
}
