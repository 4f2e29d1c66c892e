#include "grade/grading.h"

#include "base/alloc.h"

char *folder_of_student(const grading *g, const char *student) {
    return new_text("%s/" STUDENTS_FOLDER "/%s", g->out, student);
}

const char *function_of(const grade *x) {
    if (!x->variant)
        return "";
    return x->variant->file->function ? x->variant->file->function : x->variant->declared->name;
}
