/* Verdicts as a student reads them, and as a grader imports them. */
#pragma once

#include "cli/options.h"

/* "PASS dot i32 avx2: reason"; after a failure, indented lines with each fault's cause and commands.
 * The last argument is the command's `options`. */
void print_check(const variant *v, const check_result *result, const void *o);
/* The command that repeats one call; and with `debugger`, the same under a debugger. */
void print_commands(const options *o, const variant *v, const scenario *s, bool debugger);

/* "hw.asm did not build: ..." */
text problem_text(const kernel_file *file);
/* Whether a file failed before it had a kernel to carry its verdict. */
bool is_unregistered(const kernel_file *file);
/* A FAIL line for each. Returns their number. */
size_t print_unregistered_files(void);

/* grades.c: the same as CSV. */
void print_grade_header(void);
void print_grade(const variant *v, const check_result *result, const void *o);
size_t print_unregistered_grades(void);
