/* Finds where each token of PTX begins and ends. */
#include "simulator/ptx/scanner.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$';
}

static const char *after_blanks(const char *at) {
    for (;;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static const char *end_of_token(const char *start) {
    const char *at = start + 1;
    if (*start == '"') {
        at += strcspn(at, "\"\n");
        return at + (*at == '"');
    }
    if (isdigit((unsigned char)*start)) {
        const char *end_of_decimal = start + strspn(start, "0123456789");
        char *end;
        if (*end_of_decimal == '.' && (strtod(start, &end), end > start))
            return end;
    }
    if (!is_in_name(*start) && *start != '.' && *start != '%')
        return at;
    while (is_in_name(*at) || (*start == '.' && at[0] == ':' && at[1] == ':'))
        at += *at == ':' ? 2 : 1;
    return at;
}

void scan_from(scanner *s, const char *at) {
    at = after_blanks(at);
    s->next = (token){at, *at ? (int)(end_of_token(at) - at) : 0};
}

token take(scanner *s) {
    const token taken = s->next;
    if (!taken.length)
        refuse(s, "PTX that ends too soon");
    scan_from(s, taken.start + taken.length);
    return taken;
}

uint64_t take_number(scanner *s) {
    if (!is_number(s->next))
        refuse(s, "PTX with '%.*s' in place of a number", s->next.length, s->next.start);
    const token t = take(s);
    return t.length > 2 && tolower(t.start[1]) == 'b' ? strtoull(t.start + 2, NULL, 2)
                                                      : strtoull(t.start, NULL, 0);
}

bool take_if(scanner *s, const char *word) {
    return token_is(s->next, word) && take(s).length;
}

void expect(scanner *s, const char *word) {
    if (!take_if(s, word))
        refuse(s, "PTX with '%.*s' in place of '%s'", s->next.length, s->next.start, word);
}

void skip_past(scanner *s, const char *word) {
    while (!token_is(take(s), word))
        continue;
}

void refuse(scanner *s, const char *format, ...) {
    va_list parts;
    va_start(parts, format);
    print_or_shorten(s->complaint.s, sizeof s->complaint.s, 0, format, parts);
    va_end(parts);
    longjmp(*s->escape, 1);
}
