/* Splits PTX into tokens: names, numbers, strings, words that begin with a dot, and single signs. */
#pragma once

#include "base/text.h"
#include <setjmp.h>
#include <stdint.h>

typedef struct {
    const char *start;
    int length; /* 0 at the end of the text */
} token;

typedef struct {
    token next;
    jmp_buf *escape; /* where `refuse` goes */
    text complaint;
} scanner;

void scan_from(scanner *s, const char *at);
/* Both refuse at the end of the text. */
token take(scanner *s);
uint64_t take_number(scanner *s);
/* Takes the next token if it is this one. */
bool take_if(scanner *s, const char *word);
void expect(scanner *s, const char *word);
/* Takes tokens up to this one, and it too. */
void skip_past(scanner *s, const char *word);
/* The complaint names what the simulator lacks. */
__attribute__((format(printf, 2, 3))) _Noreturn void refuse(scanner *s, const char *format, ...);

static inline bool token_is(token t, const char *word) {
    return *t.start == *word && strncmp(t.start, word, (size_t)t.length) == 0 && !word[t.length];
}

static inline bool is_number(token t) {
    return *t.start >= '0' && *t.start <= '9';
}
