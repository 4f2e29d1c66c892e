/* The list of the instruction sets that have registered themselves. */
#include "isa/isa.h"

#include "base/alloc.h"
#include "isa/host.h"

static const instruction_set **all, *host;
static size_t count;

void isa_register(const instruction_set *described) {
    *APPEND(all, count) = described;
    host = same(described->name, HOST_ISA) ? described : host;
}

const instruction_set *host_isa(void) {
    return host;
}

const instruction_set *isa_at(size_t index) {
    return index < count ? all[index] : NULL;
}

const instruction_set *isa_named(const char *name) {
    for (size_t i = 0; i < count; i++)
        if (same(all[i]->name, name))
            return all[i];
    return NULL;
}

const convention *convention_named(const instruction_set *arch, const char *name) {
    const convention *abi = arch->conventions;
    while (abi->name && !same(abi->name, name))
        abi++;
    return abi->name ? abi : NULL;
}

text isa_names(void) {
    text names = {""};
    for (size_t i = 0; i < count; i++)
        text_join(&names, i + 1 < count ? ", " : " or ", all[i]->name);
    return names;
}

text convention_names(const instruction_set *arch) {
    text names = {""};
    for (const convention *abi = arch->conventions; abi->name; abi++)
        text_join(&names, " or ", abi->name);
    return names;
}

text isa_tool(const instruction_set *arch, const char *program) {
    return is_emulated(arch) ? text_of("%s-linux-gnu-%s", arch->name, program) : text_of("%s", program);
}
