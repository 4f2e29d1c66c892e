#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(error *e, enum exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(e->text, sizeof e->text, format, arguments);
    va_end(arguments);
    e->status = status;
}
