/* Reads an object's symbols and relocations, through libelf. */
#include "load/symbols.h"

#include "base/alloc.h"
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    int file;
    Elf *elf;
    Elf_Data *symbols;
    size_t count, names; /* the last is the number of a section */
} elf_file;

static GElf_Shdr header_of(Elf_Scn *section) {
    GElf_Shdr header = {0};
    gelf_getshdr(section, &header);
    return header;
}

/* It has no symbols if it cannot be read. */
static elf_file open_elf(const char *path) {
    elf_version(EV_CURRENT);
    elf_file f = {.file = open(path, O_RDONLY | O_CLOEXEC)};
    f.elf = elf_begin(f.file, ELF_C_READ, NULL);
    for (Elf_Scn *section = NULL; f.elf && (section = elf_nextscn(f.elf, section));)
        if (header_of(section).sh_type == SHT_SYMTAB && (f.symbols = elf_getdata(section, NULL))) {
            f.count = f.symbols->d_size / sizeof(Elf64_Sym);
            f.names = header_of(section).sh_link;
        }
    return f;
}

static void close_elf(elf_file *f) {
    elf_end(f->elf);
    close(f->file);
}

typedef struct {
    GElf_Sym facts;
    const char *name;
    bool is_global, is_function, is_code;
} elf_symbol;

/* Assembly seldom says that a symbol is a function, so its section does. */
static elf_symbol symbol_at(const elf_file *f, size_t number) {
    elf_symbol s = {.name = NULL};
    gelf_getsym(f->symbols, (int)number, &s.facts);
    s.name = elf_strptr(f->elf, f->names, s.facts.st_name);
    s.name = s.name ? s.name : "";
    s.is_global = GELF_ST_BIND(s.facts.st_info) == STB_GLOBAL;
    s.is_function = GELF_ST_TYPE(s.facts.st_info) == STT_FUNC;
    s.is_code = header_of(elf_getscn(f->elf, s.facts.st_shndx)).sh_flags & SHF_EXECINSTR;
    return s;
}

/* The function whose code is at that offset. */
static const char *function_at(const elf_file *f, size_t section, size_t offset) {
    elf_symbol last = {.name = ""};
    for (size_t i = 1; i < f->count; i++) {
        GElf_Sym s = {0};
        gelf_getsym(f->symbols, (int)i, &s);
        if (s.st_shndx == section && s.st_value <= offset && s.st_value >= last.facts.st_value &&
            (GELF_ST_BIND(s.st_info) == STB_GLOBAL || GELF_ST_TYPE(s.st_info) == STT_FUNC))
            last = symbol_at(f, i);
    }
    return last.is_code ? last.name : "";
}

/* The parts and copies that a compiler makes of a function are named as in main.cold and launch.isra.0. */
static void add_use(symbol_table *table, const char *user, const elf_symbol *used) {
    symbol_use use = {.is_undefined = used->facts.st_shndx == SHN_UNDEF};
    snprintf(use.user, sizeof use.user, "%.*s", (int)strcspn(user, "."), user);
    snprintf(use.used, sizeof use.used, "%.*s", (int)strcspn(used->name, used->is_global ? "" : "."),
             used->name);
    for (const symbol_use *other = table->uses; other < table->uses + table->use_count; other++)
        if (same(other->used, use.used) && same(other->user, use.user))
            return;
    *APPEND(table->uses, table->use_count) = use;
}

/* A host function of CUDA may reach its kernels through static functions and templates, so there the uses of
 * those count too. Each has a section to itself. */
static void read_uses(symbol_table *table, const elf_file *f) {
    bool is_cuda = false;
    for (size_t i = 1; i < f->count; i++)
        is_cuda = is_cuda || same(symbol_at(f, i).name, "__cudaRegisterFatBinary");
    for (Elf_Scn *section = NULL; f->count && (section = elf_nextscn(f->elf, section));) {
        const GElf_Shdr header = header_of(section);
        if (header.sh_type != SHT_RELA ||
            !(header_of(elf_getscn(f->elf, header.sh_info)).sh_flags & SHF_ALLOC))
            continue;
        GElf_Rela r;
        Elf_Data *relocations = elf_getdata(section, NULL);
        for (int i = 0; gelf_getrela(relocations, i, &r); i++) {
            elf_symbol used = symbol_at(f, GELF_R_SYM(r.r_info));
            if (is_cuda && used.is_code && !used.is_function)
                used.name = function_at(f, used.facts.st_shndx, 0);
            if (used.is_global || (is_cuda && used.is_code))
                add_use(table, function_at(f, header.sh_info, r.r_offset), &used);
        }
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const symbol *)a)->name, ((const symbol *)b)->name);
}

/* nvcc adds a function that registers each __global__ one, instances of templates among them. Those of CUDA's
 * own libraries are not the user's. */
static void mark_gpu_kernels(symbol_table *table) {
    for (const symbol_use *use = table->uses; use < table->uses + table->use_count; use++)
        for (symbol *s = table->symbols;
             list_matches("*__nv_cudaEntityRegisterCallback*,*__sti____cudaRegisterAll*", use->user) &&
             s < table->symbols + table->symbol_count;
             s++)
            if (s->kind == A_FUNCTION && same(s->link_name, use->used) &&
                !list_matches("_ZL*__cuda*,_ZL*__nv_*,_ZN3cub*,_ZN6thrust*,_ZN4cuda*", s->link_name))
                s->kind = A_GPU_KERNEL;
}

/* A static function is of use only if it turns out to be a GPU kernel, which is launched by its address. */
static void drop_static_functions(symbol_table *table, size_t first, size_t end) {
    size_t kept = first;
    for (size_t i = first; i < table->symbol_count; i++)
        if (i >= end || table->symbols[i].kind == A_GPU_KERNEL)
            table->symbols[kept++] = table->symbols[i];
    table->symbol_count = kept;
}

static void add_defined(symbol_table *table, const elf_file *f, bool globals) {
    for (size_t i = 1; i < f->count; i++) {
        const elf_symbol s = symbol_at(f, i);
        if (s.facts.st_shndx == SHN_UNDEF || s.is_global != globals || !(globals || s.is_function))
            continue;
        symbol *added = APPEND(table->symbols, table->symbol_count);
        added->kind = s.is_code ? A_FUNCTION : SOME_DATA;
        snprintf(added->name, sizeof added->name, "%s", s.name);
        snprintf(added->link_name, sizeof added->link_name, "%s", s.name);
    }
}

symbol_table read_symbols(const char *object, const char *declared) {
    symbol_table table = {0};
    elf_file f = open_elf(object);
    add_defined(&table, &f, true);
    const size_t globals = table.symbol_count;
    add_defined(&table, &f, false);
    const size_t defined = table.symbol_count;
    read_uses(&table, &f);
    close_elf(&f);
    mark_gpu_kernels(&table);
    read_prototypes(&table, object);
    drop_static_functions(&table, globals, defined);
    read_prototypes(&table, declared);
    if (table.symbol_count)
        qsort(table.symbols, table.symbol_count, sizeof *table.symbols, by_name);
    return table;
}

/* Another of the linked files may have a static function of the same name. */
uintptr_t address_in_library(const char *library, const char *link_name) {
    elf_file f = open_elf(library);
    uintptr_t address = 0;
    for (size_t i = 1; i < f.count; i++) {
        const elf_symbol s = symbol_at(&f, i);
        if (s.facts.st_shndx != SHN_UNDEF && same(s.name, link_name) && (s.is_global || !address))
            address = s.facts.st_value;
    }
    close_elf(&f);
    return address;
}

void send_symbols(const symbol_table *table, FILE *out) {
    fwrite(&table->symbol_count, sizeof table->symbol_count, 1, out);
    for (size_t i = 0; i < table->symbol_count; i++)
        fwrite(&table->symbols[i], sizeof *table->symbols, 1, out);
    for (size_t i = 0; i < table->use_count; i++)
        fwrite(&table->uses[i], sizeof *table->uses, 1, out);
    fclose(out);
}

symbol_table receive_symbols(FILE *in) {
    symbol_table table = {0};
    size_t count = 0;
    symbol s;
    symbol_use use;
    bool ok = fread(&count, sizeof count, 1, in) == 1;
    while (ok && table.symbol_count < count && (ok = fread(&s, sizeof s, 1, in) == 1))
        *APPEND(table.symbols, table.symbol_count) = s;
    while (ok && fread(&use, sizeof use, 1, in) == 1)
        *APPEND(table.uses, table.use_count) = use;
    fclose(in);
    return table;
}

const symbol *defined_symbol(const symbol_table *table, const char *link_name) {
    for (const symbol *s = table->symbols; s < table->symbols + table->symbol_count; s++)
        if (s->kind != A_DECLARATION && same(s->link_name, link_name))
            return s;
    return NULL;
}
