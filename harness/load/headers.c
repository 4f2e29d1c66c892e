/* Reads a source's #include lines, and matches each name with a file. */
#include "load/headers.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

/* kit/compile-file looks here. The depth lets a name begin with that many ../. */
#define FOUND_FOLDER "found/1/2/3/4"
enum { MOST_STEPS_UP = 4, MOST_HEADERS = 500 };

// NOLINTNEXTLINE(misc-no-recursion): it goes one folder down
static void add_folder(word_list *files, const char *folder, bool its_own, bool its_header_folders) {
    DIR *listing = opendir(*folder ? folder : ".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = new_text("%s%s", folder, entry->d_name), *inner = new_text("%s/", path);
        if (its_header_folders && list_matches_any_case("include,includes,inc,header*", entry->d_name))
            add_folder(files, inner, true, false);
        if (its_own && entry->d_name[0] != '.' && entry->d_type != DT_DIR)
            append_owned(files, path);
        else
            free(path);
        free(inner);
    }
    if (listing)
        closedir(listing);
}

void add_files_near(word_list *files, const char *source) {
    char *folder = new_text("%.*s", (int)(file_name(source) - source), source),
         *above = new_text("%s../", folder);
    add_folder(files, folder, true, true);
    add_folder(files, above, false, true);
    sort_words(files);
    free(above);
    free(folder);
}

text name_as_written(const char *path) {
    const char *name = file_name(path), *ending = strrchr(name, '.'),
               *end = ending ? ending : strchr(name, 0);
    const char *added = strstr(name, " (cell "), *digits = end;
    while (digits > name && isdigit((unsigned char)digits[-1]))
        digits--;
    if (!added && digits < end && digits > name + 1 && digits[-1] == '-')
        added = digits - 1;
    return text_of("%.*s%s", (int)((added ? added : end) - name), name, end);
}

size_t shared_folders(const char *a, const char *b) {
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

/* The name between the quotes or brackets of `#include`, or of NASM's `%include`; "" for any other line. */
static text included_by(const char *line) {
    text name = {""};
    line += strspn(line, " \t");
    if (*line != '#' && *line != '%')
        return name;
    line += 1 + strspn(line + 1, " \t");
    if (strncasecmp(line, "include", strlen("include")) == 0)
        sscanf(line + strlen("include"), "%*[ \t\"'<]%500[^\"'>\r\n]", name.s);
    return name;
}

/* With forward slashes, and in lower case. */
static text folded(const char *name) {
    text t = text_of("%s", name);
    for (char *c = t.s; *c; c++)
        *c = (char)(*c == '\\' ? '/' : tolower((unsigned char)*c));
    return t;
}

/* How well a file suits the name; 0 if not at all. Its own name counts most, then the folders that the name
 * gives, then the name's case, and last how near it lies. */
static size_t suitability(const char *path, const char *name, const char *includer) {
    const text file = folded(path), wanted = folded(name);
    if (same(path, includer))
        return 0;
    if (!same(file_name(file.s), file_name(wanted.s)) &&
        !same(name_as_written(file.s).s, file_name(wanted.s)))
        return 0;
    const char *a = strchr(file.s, 0), *b = strchr(wanted.s, 0);
    size_t folders = 0;
    while (a > file.s && b > wanted.s && *--a == *--b)
        folders += *a == '/';
    const bool is_beside = shared_folders(path, includer) == shared_folders(path, path);
    return 1 + 1000000 * (size_t)same(file_name(file.s), file_name(wanted.s)) + 10000 * folders +
           1000 * (size_t)same(file_name(path), file_name(name)) + 2 * shared_folders(path, includer) +
           is_beside;
}

/* Of two that suit equally, the later is taken, as a notebook's later cell replaces an earlier one. */
static const char *best_among(const word_list *files, const char *name, const char *includer) {
    const char *best = NULL;
    size_t most = 1;
    for (size_t i = 0; i < files->count; i++) {
        const size_t score = suitability(files->items[i], name, includer);
        best = score >= most ? files->items[i] : best;
        most = score >= most ? score : most;
    }
    return best;
}

/* The path at which the name is looked for, with its folders made; NULL if it would lie elsewhere. */
static char *place_for(const char *work, const char *name) {
    size_t steps_up = 0;
    for (const char *at = name; (at = strstr(at, "../")); at++)
        steps_up++;
    char *place = new_text("%s/" FOUND_FOLDER "/%s", work, name);
    if (*name != '/' && steps_up <= MOST_STEPS_UP && make_folders_for(place, &(error){0}))
        return place;
    free(place);
    return NULL;
}

static void link_header(const char *work, const char *name, const char *path) {
    char *place = place_for(work, name), *target = absolute_path(path);
    if (place && symlink(target, place) != 0) { /* an earlier line has the same name */
    }
    free(target);
    free(place);
}

/* <Stdio.h> and <sys\types.h> get a header that includes the real one. */
static void stand_in_for_system(const char *work, const char *name) {
    const text real = folded(name);
    char *kit = new_text("%s/kit/windows", program_folder());
    const bool exists =
        !same(real.s, name) && (file_exists("/usr/include", real.s) || file_exists(kit, real.s) ||
                                list_matches("*intrin.h,std*.h,omp.h", real.s));
    char *place = exists ? place_for(work, name) : NULL;
    FILE *out = place ? fopen(place, "wxe") : NULL;
    if (out) {
        fprintf(out, "#include <%s>\n", real.s);
        fclose(out);
    }
    free(place);
    free(kit);
}

static void read_includes(word_list *found, const char *includer, const header_places *places,
                          const char *work) {
    char *contents = read_stream(fopen(includer, "re"), NULL);
    for (const char *line = contents ? after_byte_order_mark(contents) : ""; *line;
         line += line_length(line)) {
        const text name = included_by(line);
        const char *path = name.s[0] ? best_among(&places->course, name.s, includer) : NULL;
        path = path || !name.s[0] ? path : best_among(&places->own, name.s, includer);
        if (path)
            add_word(found, path);
        if (work && path)
            link_header(work, name.s, path);
        else if (work && name.s[0])
            stand_in_for_system(work, name.s);
    }
    free(contents);
}

word_list find_headers(const char *source, const header_places *places, const char *work) {
    word_list found = {0};
    read_includes(&found, source, places, work);
    for (size_t i = 0; i < found.count && i < MOST_HEADERS; i++)
        read_includes(&found, found.items[i], places, work);
    return found;
}
