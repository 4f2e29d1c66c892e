/* A topic is a part of a page that has something to say of some sections, and is left out if it has nothing.
 */
#pragma once

#include "report/page.h"
#include "report/phrases.h"

typedef struct {
    const char *heading, *introduction; /* either may be NULL */
    bool (*has)(const section *in);
    void (*write)(const page *out, const section *in);
} topic;

/* Returns whether any section had it. */
bool write_topic(const page *out, const result_set *s, const topic *t);
