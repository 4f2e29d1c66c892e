/* What the traced build of a reference reports as it runs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many blocks of code it has entered so far in this process. */
size_t blocks_entered(void);

/* From now on, each block is noted in this set, by the address that follows its call of the hook. */
enum { MOST_BLOCKS = 1 << 13 };
typedef struct {
    uintptr_t addresses[MOST_BLOCKS];
    size_t count;
} block_set;
void note_blocks_in(block_set *set);
bool has_block(const block_set *set, uintptr_t address);
