/* kit/describe-reference, which kit/build-reference runs twice on a preprocessed reference. It is a program
 * of its own because the build needs it before there is an isalab, and on the machine that builds.
 *
 *     describe-reference types [FUNCTION]      writes types.c, and prints a line for each type that T may be:
 *                                              its number, its C name and its unsigned twin's
 *     describe-reference describe [FUNCTION]   reads types.o, and writes description.c and header.h */
#include "base/files.h"
#include "prototype/generate.h"
#include "prototype/tool/roles.h"
#include "prototype/tool/types.h"
#include <errno.h>
#include <stdlib.h>

static bool write_file(const char *path, void (*write)(FILE *, const prototype *), const prototype *p,
                       error *e) {
    FILE *out = fopen(path, "we");
    if (out)
        write(out, p);
    return (out && fclose(out) == 0) ||
           FAILED(e, "needs %s, which cannot be written: %s", path, strerror(errno));
}

static bool list_types(const prototype *p, error *e) {
    for (element_type type = I32; type < TYPE_COUNT; type++)
        if (p->types >> type & 1)
            printf("%u %s %s%s\n", type, c_type_names[type], is_float(type) || is_unsigned(type) ? "" : "u",
                   c_type_names[type]);
    return write_file("types.c", write_types, p, e);
}

static bool describe(prototype *p, error *e) {
    error why;
    if (!read_types(p, "types.o", &why) || !assign_roles(p, &why))
        return BAD_INPUT(e, "cannot be a reference: %s %s", p->function.name.s, why.text);
    return write_file("description.c", write_description, p, e) && write_file("header.h", write_header, p, e);
}

int main(int argc, char *argv[]) {
    static prototype p;
    error e = {EXIT_USAGE, "cannot be read"};
    char *source = argc > 1 ? read_stream(stdin, NULL) : NULL;
    bool ok = source && prototype_parse(&p, source, argc > 2 ? argv[2] : NULL, &e) &&
              (same(argv[1], "types") ? list_types(&p, &e) : describe(&p, &e));
    free(source);
    if (!ok)
        fprintf(stderr, "%s\n", e.text);
    return ok ? EXIT_DONE : (int)e.status;
}
