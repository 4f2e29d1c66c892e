/* Memory for the arrays under test: whole pages, huge where the system offers them, between two pages that
 * fault when touched. No page exists until it is first written, so it lands near the writing thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *start;
    size_t bytes; /* rounded up to whole pages */
    void *mapping;
    size_t mapping_bytes;
} pages;

bool pages_map(pages *p, size_t bytes);
void pages_set_writable(const pages *p, bool writable);
/* Also takes a zeroed `pages`. */
void pages_unmap(pages *p);
