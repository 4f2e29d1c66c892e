/* check --csv. */
#include "cli/verdicts.h"

#include "results/check_row.h"

void print_grade_header(void) {
    puts(CHECK_ROW_COLUMNS);
}

void print_grade(const variant *v, const check_result *result, const void *o) {
    (void)o;
    write_check_row_fields(
        stdout, (const char *[]){v->declared->source, v->workload->name, type_names[v->type], v->name},
        !is_broken(v->file), result, true);
}

size_t print_unregistered_grades(void) {
    size_t count = 0;
    const kernel_file *file;
    for (size_t i = 0; (file = loaded_file_at(i)); i++)
        if (is_unregistered(file)) {
            write_check_row_fields(stdout, (const char *[]){file->path, "", "", ""}, false,
                                   &(check_result){FAIL, .reason = text_of("%s", file->problem.text)}, true);
            count++;
        }
    return count;
}
