/* Errors travel back to the command, which prints them once and exits with their status. */
#pragma once

#include <stdbool.h>

enum exit_status { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_TIME_LIMIT = 3 };

typedef struct {
    enum exit_status status;
    char text[8192]; /* room for the longest path and the cause; more ends in an ellipsis */
} error;

__attribute__((format(printf, 3, 4))) void error_set(error *e, enum exit_status status, const char *format,
                                                     ...);

/* Both are false, so that a function can end with `return BAD_INPUT(e, ...)`. */
#define BAD_INPUT(e, ...) (error_set(e, EXIT_USAGE, __VA_ARGS__), false)
#define FAILED(e, ...) (error_set(e, EXIT_FAILED, __VA_ARGS__), false)
