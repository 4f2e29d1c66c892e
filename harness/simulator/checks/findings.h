/* Where the checks send what they find, and the words that they share. */
#pragma once

#include "simulator/machine/state.h"

/* Whoever hosts the simulator may take the findings. Until then they are printed, and fail the program. */
typedef struct {
    void (*hear)(found_kind kind, const fault *f);
    void (*hear_warning)(const char *words);
    void (*stop)(void); /* does not return */
} listener;
void set_listener(const listener *l);

/* False if this has been asked before about the same kind of thing at the same two lines, in either order. */
typedef enum { OF_A_RACE, OF_A_HARMLESS_RACE, OF_AN_UNSET_VALUE } topic;
bool is_news(topic kind, source_place one, source_place other);
void forget_news(void);

void report(found_kind kind, fault f);
void warn(const char *words);
_Noreturn void stop_with(found_kind kind, fault f);
_Noreturn void stop_quietly(void);
_Noreturn void lack(const char *what);
_Noreturn void report_trap(const warp *w, unsigned lane, const instruction *i);

/* "hw.cu:12" */
text place_text(source_place place);
/* "5" or "(5, 1)", as in threadIdx and blockIdx */
text thread_number_text(unsigned thread);
text block_number_text(uint64_t number);
/* "thread (5, 1) of block 3" */
text thread_text(const warp *w, unsigned lane);
/* "the shared array tile", or "an allocation of 400 bytes" */
text region_text(const region *r);
/* "x[7]", or "element 7 of the shared array tile". The size counts where the region's own is not known. */
text element_text_in(const region *r, uint64_t address, size_t element_bytes);
