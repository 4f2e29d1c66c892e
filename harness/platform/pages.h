/* Memory for the arrays under test: whole pages, huge where the system offers them, between pages that
 * fault when touched. No page exists until it is first written, so it lands near the writing thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *start;
    size_t bytes; /* rounded up to whole pages */
    void *mapping;
    size_t mapping_bytes;
} pages;

bool pages_map(pages *p, size_t bytes);
/* The same without huge pages, for memory that stays mostly untouched, such as a stack. */
bool pages_map_sparse(pages *p, size_t bytes);
/* Lets 64 KiB on either side be read and written, or makes them fault again. */
void pages_set_margins(const pages *p, bool usable);
/* Whether the address is in these pages, or in those around them that fault. */
bool pages_enclose(const pages *p, uintptr_t address);
void pages_set_writable(const pages *p, bool writable);
/* Also takes a zeroed `pages`. */
void pages_unmap(pages *p);
