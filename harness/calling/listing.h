/* Has objdump list a kernel's code, to find the source line of an instruction. */
#pragma once

#include "isa/isa.h"

/* Where this process can open an object that locate_code has named. */
text path_of_object(const char *object);
/* objdump's listing of such an object, for the caller to free. `options` ends with NULL. */
char *list_object(const instruction_set *arch, const char *object, const char *const options[],
                  bool *succeeded);
/* The same for the instructions at these offsets and between them, each with its bytes; with `places`, under
 * their source lines. */
char *list_range(const instruction_set *arch, const char *object, uintptr_t first, uintptr_t last,
                 bool places, bool *succeeded);

/* The source line that a row of a listing names, as "/folder/hw.asm:12"; otherwise "". */
text place_in(const char *row);
/* Whether a row of a listing names a source line, which it then sets, as "hw.asm:12". */
bool source_line_in(const char *row, text *line);

/* ", in hw.asm:12 (movaps xmm1,XMMWORD PTR [rsi])", or "" where the code has no line numbers. */
text crash_site(const instruction_set *arch, const crash *c);

/* Whether it reached the trap that the build puts after an assembly file's last instruction. */
bool crash_is_past_the_end(const crash *c);
