/* From a source file to an object, and from objects to a library. The compilers are confined, and so is the
 * reading of what they make. The compilers' messages go to stderr. */
#pragma once

#include "load/load.h"
#include "load/symbols.h"

/* "asm", "c" or "cuda", from the end of the path; "" for any other, and for a header. */
const char *language_of(const char *path);
bool is_object_file(const char *path);
bool is_header(const char *path);
#define SOURCE_ENDINGS ".asm, .S, .s, .c, .cpp, .cu or .o"
/* The instruction set that the file is built for, and whether it is in the language of NASM. */
const instruction_set *isa_of_file(const char *path, const load_options *options);
bool is_for_nasm(const char *path, const load_options *options);

/* One build of one file. */
typedef struct {
    const char *path, *cc, *cflags, *setting; /* as in a kernel_file */
    const char *language;
    bool is_the_courses;
    /* Set by compile_unit: */
    error problem;
    int object; /* a memory_file */
    symbol_table table;
    uint32_t checksum;
    bool has_main, is_partial, is_unfenced, has_wide_registers, differs_by_gpu;
    text complaint;           /* the first error in code that was left out, or "" */
    char *link_flags, *inner; /* the last is the third line of kit/compile-file's notes, between spaces */
} unit;

/* `wanted` names, between spaces, the functions whose prototypes the file may declare. */
void compile_unit(unit *u, const load_options *options, const char *wanted);

/* Where a function is in each of a file's two libraries. */
typedef struct {
    uintptr_t real, simulated;
} function_addresses;

/* Links the units as the file's library, and CUDA for the simulator too, opens that in a runner, and copies
 * what it declares; or else sets the file's problem. `wrapped` is for kit/link-objects. Sets an address for
 * each of the link names. */
void link_units(kernel_file *file, const unit *const units[], size_t count, const char *wrapped,
                const load_options *options, const word_list *link_names, function_addresses addresses[]);

/* Builds and loads a small file of our own in the language of this one. False, with the reason, if even that
 * fails, and the fault is then the machine's. */
bool tools_work_for(const char *path, const load_options *options, text *why);

/* describe.c: opens the library in a runner, and copies what it declares. */
bool describe_file(kernel_file *file);
