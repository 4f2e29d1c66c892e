#include "base/error.h"

#include "base/text.h"

void error_set(error *e, enum exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_or_shorten(e->text, sizeof e->text, 0, format, arguments);
    va_end(arguments);
    e->status = status;
}
