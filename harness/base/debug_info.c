/* Opens DWARF, and reads the attributes of its entries. */
#include "base/debug_info.h"

/* An object's own debugging data is all that is wanted: libdw would look for more on the network. */
static int find_nothing(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base, const char *file,
                        const char *link, GElf_Word checksum, char **found) {
    (void)module, (void)user, (void)name, (void)base, (void)file, (void)link, (void)checksum, (void)found;
    return -1;
}

/* libdwfl applies an object file's relocations, without which its strings could not be read. */
debug_info debug_info_open(const char *object) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_nothing,
                                             .section_address = dwfl_offline_section_address};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = session ? dwfl_report_offline(session, "", object, -1) : NULL;
    return (debug_info){session, module && dwfl_report_end(session, NULL, NULL) == 0 ? module : NULL};
}

void debug_info_close(debug_info *info) {
    dwfl_end(info->session);
}

Dwarf_Die *next_unit(const debug_info *info, Dwarf_Die *unit) {
    return info->module ? dwfl_module_nextcu(info->module, unit, &(Dwarf_Addr){0}) : NULL;
}

bool type_of(Dwarf_Die *entry, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type);
}

size_t number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &value);
    return value;
}

size_t size_of(Dwarf_Die *type) {
    Dwarf_Word bytes = 0;
    dwarf_aggregate_size(type, &bytes);
    return bytes;
}
