/* Finds what the compiler said about a hot loop that it did not vectorise. kit/keep-remarks has put that in
 * the kernel's own object. */
#include "explain/observe.h"

#include "base/alloc.h"
#include "base/files.h"
#include "calling/listing.h"
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <unistd.h>

/* For the caller to free; NULL if there are none. */
static char *read_remarks(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    char *remarks = NULL;
    size_t names = 0;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; !remarks && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        const Elf_Data *data =
            name && same(name, ".debug_isalab_remarks") ? elf_rawdata(section, NULL) : NULL;
        if (data && data->d_buf)
            remarks = strndup(data->d_buf, data->d_size);
    }
    elf_end(elf);
    if (descriptor >= 0)
        close(descriptor);
    return remarks;
}

static bool is_about_the_hot_loop(const trace *t, const char *remark, const char **words) {
    for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
        const text start = text_of("%s ", file_name(s->line.place.s));
        if (s->is_hot && s->is_own && s->line.place.s[0] && starts_with(remark, start.s)) {
            *words = remark + strlen(start.s);
            return true;
        }
    }
    return false;
}

text remarks_on_hot_loop(const trace *t) {
    enum { MOST_REMARKS = 2 };
    char *remarks = read_remarks(path_of_object(t->own_object.s).s);
    text said = {""};
    int count = 0;
    const char *words;
    for (char *rest = remarks, *remark; count < MOST_REMARKS && (remark = strsep(&rest, "\n"));)
        if (is_about_the_hot_loop(t, remark, &words) && is_utf8(words) && !strstr(said.s, words)) {
            text_join(&said, "; ", words);
            count++;
        }
    free(remarks);
    return said;
}
