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
    int file; /* through which another process can map them too; 0 if they are private */
} pages;

bool pages_map(pages *p, size_t bytes);
/* The same without huge pages, for memory that stays mostly untouched, such as a stack. */
bool pages_map_sparse(pages *p, size_t bytes);

/* Pages that a runner can map too. Unless they are `for_writing`, it can never write to them. */
bool pages_map_shared(pages *p, size_t bytes, bool for_writing);
/* The runner's side of that. It takes no ownership of the file. If that `is_filled`, all of it is mapped at
 * once, so that no timed call pays for a fault. */
bool pages_map_file(pages *p, int file, size_t bytes, bool is_filled);
/* Shared pages are small unless they are asked to be huge. This brings one of so many parts into being. */
void pages_make_huge(const pages *p, size_t part, size_t parts);

/* Lets 64 KiB on either side be read and written, or makes them fault again. */
void pages_set_margins(const pages *p, bool usable);
/* Whether the address is in these pages, or in those around them that fault. */
bool pages_enclose(const pages *p, uintptr_t address);
void pages_set_writable(const pages *p, bool writable);

/* Also takes a zeroed `pages`. */
void pages_unmap(pages *p);
