#include "load/defines.h"

#include "base/alloc.h"
#include "base/files.h"
#include "load/build.h"
#include <ctype.h>
#include <stdlib.h>

enum { MOST_SETTINGS = 64 };
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789"

static text name_of(const char *define) {
    return text_of("%.*s", (int)strspn(define, NAME_LETTERS), define);
}

/* As for a compiler, a name alone has the value 1. */
static const char *values_of(const char *define) {
    return strchr(define, '=') ? strchr(define, '=') + 1 : "1";
}

static bool has_name(const char *contents, const char *name) {
    for (const char *at = contents; contents && *at;
         at += strspn(at, NAME_LETTERS) ? strspn(at, NAME_LETTERS) : 1)
        if (strspn(at, NAME_LETTERS) == strlen(name) && starts_with(at, name))
            return true;
    return false;
}

/* --launch is compiled with a CUDA file. */
static bool uses_macro(const char *path, const char *name, const load_options *o) {
    if (is_object_file(path) || !*language_of(path))
        return false;
    header_places places = {.course = o->course};
    add_files_near(&places.own, path);
    word_list sources = find_headers(path, &places, NULL);
    bool uses = same(language_of(path), "cuda") && has_name(o->launch, name);
    add_word(&sources, path);
    for (size_t i = 0; i < sources.count && !uses; i++) {
        char *contents = read_stream(fopen(sources.items[i], "re"), NULL);
        uses = !contents || has_name(contents, name); /* the build will say why it cannot be read */
        free(contents);
    }
    free(sources.items);
    word_list_free(&places.own);
    return uses;
}

/* A file that has the macro, among those in a comma list of languages; or NULL. */
static const char *user_of(const char *name, const char *languages, const load_options *o) {
    for (size_t i = 0; i < o->paths.count; i++)
        if (list_matches(languages, language_of(o->paths.items[i])) &&
            (!name || uses_macro(o->paths.items[i], name, o)))
            return o->paths.items[i];
    return NULL;
}

static word_list split_values(const char *define) {
    word_list values = {0};
    char *list = new_text("%s", values_of(define));
    for (char *rest = list, *value; (value = strsep(&rest, ","));)
        if (!has_word(&values, value))
            append_owned(&values, new_text("%s", value));
    free(list);
    return values;
}

static bool define_applies(size_t index, const load_options *o, size_t *settings, error *e) {
    const char *define = o->defines.items[index];
    const text name = name_of(define);
    word_list values = split_values(define);
    const char after = define[strlen(name.s)];
    bool is_right = name.s[0] && !isdigit((unsigned char)*define) && (after == '=' || !after);
    for (size_t i = 0; i < values.count; i++)
        is_right =
            is_right && *values.items[i] && !values.items[i][strspn(values.items[i], NAME_LETTERS ".+-")];
    *settings *= values.count;
    word_list_free(&values);
    if (!is_right)
        return BAD_INPUT(e, "-D '%s': expected NAME=VALUE,VALUE..., where a value is a number or a word",
                         excerpt(define).s);
    for (size_t i = 0; i < index; i++)
        if (same(name_of(o->defines.items[i]).s, name.s))
            return BAD_INPUT(e, "-D %s is given twice; several values go in one comma list", name.s);
    if (*settings > MOST_SETTINGS)
        return BAD_INPUT(e, "-D gives more than %d combinations of values, each of which is a build",
                         MOST_SETTINGS);
    return user_of(name.s, "*", o) ||
           BAD_INPUT(e, "-D %s: no loaded source has a macro of that name", name.s);
}

static bool cflags_apply(const char *flags, const load_options *o, error *e) {
    for (const char *at = flags; (at = strstr(at, "-D")); at++) {
        const text name = name_of(at + 2 + strspn(at + 2, " "));
        const char *other =
            (at == flags || at[-1] == ' ') && name.s[0] ? user_of(name.s, "asm,cuda", o) : NULL;
        if (other)
            return BAD_INPUT(
                e, "--cflags is for C and C++, and would not set %s in %s; give -D %s=VALUE instead", name.s,
                other, name.s);
    }
    return true;
}

bool build_flags_apply(const load_options *o, error *e) {
    size_t settings = 1;
    if ((o->compilers.count || o->flag_sets.count) && !user_of(NULL, "c", o))
        return BAD_INPUT(e,
                         "--%s is for C and C++, and no such file is loaded; -D sets a macro in any language",
                         o->compilers.count ? "cc" : "cflags");
    if (o->launch && !user_of(NULL, "cuda", o))
        return BAD_INPUT(e, "--launch is for CUDA, and no .cu file is loaded");
    for (size_t i = 0; i < o->flag_sets.count; i++)
        if (!cflags_apply(o->flag_sets.items[i], o, e))
            return false;
    for (size_t i = 0; i < o->defines.count; i++)
        if (!define_applies(i, o, &settings, e))
            return false;
    return true;
}

word_list settings_for(const char *path, const load_options *o) {
    word_list settings = {0};
    for (size_t d = 0; d < o->defines.count; d++) {
        const text name = name_of(o->defines.items[d]);
        if (!uses_macro(path, name.s, o))
            continue;
        word_list values = split_values(o->defines.items[d]), longer = {0};
        for (size_t i = 0; i == 0 || i < settings.count; i++)
            for (size_t k = 0; k < values.count; k++)
                append_owned(&longer, new_text("%s%s%s=%s", settings.count ? settings.items[i] : "",
                                               settings.count ? " " : "", name.s, values.items[k]));
        word_list_free(&values);
        word_list_free(&settings);
        settings = longer;
    }
    return settings;
}

/* "" if the setting lacks the macro. */
static text value_in(const char *setting, const char *name) {
    const text spaced = text_of(" %s", setting ? setting : ""), start = text_of(" %s=", name);
    const char *value = strstr(spaced.s, start.s);
    value = value ? value + strlen(start.s) : "";
    return text_of("%.*s", (int)strcspn(value, " "), value);
}

/* They may differ in the macro that is excepted. */
static bool agree_but_for(const char *a, const char *b, const char *excepted) {
    for (const char *at = a; at; at = strchr(at, ' ') ? strchr(at, ' ') + 1 : NULL) {
        const text name = name_of(at), other = value_in(b, name.s);
        if (other.s[0] && !same(name.s, excepted) && !same(other.s, value_in(a, name.s).s))
            return false;
    }
    return true;
}

bool settings_agree(const char *a, const char *b) {
    return agree_but_for(a, b, "");
}

bool each_macro_mattered(const load_options *o, const kernel_file files[], size_t count, error *e) {
    for (size_t d = 0; d < o->defines.count; d++) {
        const text name = name_of(o->defines.items[d]);
        word_list values = split_values(o->defines.items[d]);
        bool mattered = values.count < 2;
        word_list_free(&values);
        for (const kernel_file *a = files; a < files + count; a++)
            for (const kernel_file *b = files; b < files + count; b++)
                mattered = mattered || is_broken(a) ||
                           (a->path == b->path && a->cc == b->cc && a->cflags == b->cflags &&
                            agree_but_for(a->setting, b->setting, name.s) && a->checksum != b->checksum);
        if (!mattered)
            return BAD_INPUT(
                e,
                "-D %s: every value gives the same code. If a header defines it, put that line between "
                "#ifndef %s and #endif",
                name.s, name.s);
    }
    return true;
}
