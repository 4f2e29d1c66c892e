/* Lists a loaded file's instructions with objdump, and has the instruction set patch those of the wrong
 * precision. */
#include "check/precision.h"

#include "base/alloc.h"
#include "base/program.h"
#include "calling/listing.h"
#include "check/declaration.h"
#include "registry/library.h"
#include <stdio.h>
#include <stdlib.h>

/* F32 or F64 if all of its floats are that; otherwise SAME_TYPE. */
static element_type only_float_type(const variant *v) {
    const problem p = {v->workload, .type = v->type};
    unsigned types = returns_value(&p) ? 1u << result_type(&p) : 0;
    for (const parameter *x = v->workload->parameters; x->name; x++)
        types |= x->kind == SCALAR ? 1u << resolved(x->type, v->type) : 0;
    for (size_t i = 0; i < array_count(v->workload); i++)
        for (size_t k = 0; k < field_count(&p, i); k++)
            types |= 1u << field_at(&p, i, k).type;
    types &= 1u << F32 | 1u << F64;
    return types == 1u << F32 ? F32 : types == 1u << F64 ? F64 : SAME_TYPE;
}

typedef struct {
    code_patch *patches;
    size_t count;
    text first, instead; /* the first such instruction with its line, and what it should be */
} mistakes;

/* An instruction is "  1117:<tab>f2 0f 51 c0   <tab>sqrtsd xmm0,xmm0", after a line "/folder/hw.asm:12". */
static mistakes find_mistakes(const instruction_set *arch, char *listing, element_type type) {
    mistakes found = {0};
    text place = {""};
    for (char *line; (line = strsep(&listing, "\n"));) {
        unsigned char code[3];
        text mnemonic, instead;
        code_patch patch;
        uintptr_t address;
        if (source_line_in(line, &place) || !strchr(line, '\t') ||
            sscanf(line, "%zx: %hhx %hhx %hhx", &address, code, code + 1, code + 2) != 4 ||
            sscanf(strrchr(line, '\t'), "%30s", mnemonic.s) != 1 ||
            !arch->change_precision(mnemonic.s, code, type == F64, &patch, &instead))
            continue;
        if (!found.count)
            found = (mistakes){.first = text_of("%s, in %s,", mnemonic.s, place.s), instead};
        patch.offset += address;
        *APPEND(found.patches, found.count) = patch;
    }
    return found;
}

bool blame_precision(const variant *v, const call_options *options, finding *f) {
    element_type type = only_float_type(v);
    if (!v->file || !v->isa->change_precision || !same(v->declared->language, "asm") || type == SAME_TYPE)
        return false;
    char *listing = list_object(v->isa, memory_path(v->file->real.library).s,
                                (const char *[]){"-l", "-j", ".text", NULL}, &(bool){false});
    const mistakes found = find_mistakes(v->isa, listing, type);
    call_options patched = *options;
    patched.trying = (alteration){.patches = found.patches, .patch_count = found.count, .varies_data = true};
    bool is_the_cause = found.count && answers(v, &patched, f->where, EVERY_REGISTER) &&
                        !(patched.trying.patch_count = 0, answers(v, &patched, f->where, EVERY_REGISTER));
    if (is_the_cause)
        f->fault.cause =
            text_of("%s works on %s, and the data is %s: the call is right with %s%s", found.first.s,
                    type == F64 ? "floats" : "doubles", type == F64 ? "doubles" : "floats", found.instead.s,
                    found.count > 1 ? text_of(", and the like for %zu more", found.count - 1).s : "");
    free(found.patches);
    free(listing);
    return is_the_cause;
}
