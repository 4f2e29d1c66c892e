/* The output of the C preprocessor, as tokens: those of the file and of its own headers, and not of the
 * system's. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *at; /* in the source */
    int length, line;
    bool is_pragma; /* then it is the rest of a line after "#pragma isalab" */
    bool is_included;
} token;

typedef struct {
    token *items; /* for the caller to free */
    size_t count;
    text file; /* its name as a C string, in quotes */
} token_list;

token_list tokens_of(const char *preprocessed);

bool token_is(const token *t, const char *word);
/* `words` has a space before and after each. */
bool token_is_among(const token *t, const char *words);
bool is_identifier(const token *t);
/* The bracket that closes the one at `open`, or else `end`. */
const token *closing(const token *open, const token *end);
/* With a space wherever the source has any. */
text spelling_of(const token *first, const token *end);
