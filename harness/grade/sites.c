/* How each site names the files of a download:
 *
 *   Canvas       name[_LATE]_USERID_FILEID_file, with anon_ID for the name and USERID if grading is anonymous
 *   Moodle       Name_ID_assignsubmission_file[_], a folder; or that and _file, without folders
 *   Blackboard   Title_username_attempt_2026-10-31-23-59-59_file, and the same with .txt for its receipt
 *   Gradescope   submission_ID, a folder; the names are in submission_metadata.yml */
#include "grade/download.h"

#include "base/alloc.h"
#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_GROUPS = 8, LONGEST_STUDENT_NAME = 200 };

/* A pattern, and which of its groups holds each field; 0 if none does. */
static const struct site {
    layout layout;
    const char *pattern;
    int name, id, attempt, file;
} SITES[] = {
    {MOODLE, "^(.+)_([0-9]+)_assignsubmission_[a-z]+_?(.*)$", 1, 2, 0, 3},
    {BLACKBOARD, "^(.+)_attempt_([0-9]{4}(-[0-9]{2}){5})_?(.*)$", 1, 0, 2, 4},
    {GRADESCOPE_EXPORT, "^(submission)_([0-9]+)$", 1, 2, 0, 0},
    {CANVAS, "^((LATE_)?anon_[A-Za-z0-9]{5})_([0-9]+_)?(.+)$", 1, 0, 0, 4},
    {CANVAS, "^([^_]*(_[0-9]*[^_0-9][^_]*)*)_([0-9]+)_([0-9]+_(.+)|text\\.html|link\\.html)$", 1, 3, 0, 5},
};

typedef struct {
    text name, id, attempt, file;
} fields;

static text group_of(const char *name, const regmatch_t groups[], int number) {
    const regmatch_t g = groups[number];
    return number && g.rm_so >= 0 ? text_of("%.*s", (int)(g.rm_eo - g.rm_so), name + g.rm_so) : (text){""};
}

static bool read_fields(layout wanted, const char *name, fields *f) {
    static regex_t patterns[COUNT_OF(SITES)];
    regmatch_t groups[MOST_GROUPS];
    for (size_t i = 0; i < COUNT_OF(SITES); i++) {
        const struct site *s = &SITES[i];
        if (!patterns[i].re_nsub)
            regcomp(&patterns[i], s->pattern, REG_EXTENDED);
        if (s->layout == wanted && regexec(&patterns[i], name, MOST_GROUPS, groups, 0) == 0) {
            *f = (fields){group_of(name, groups, s->name), group_of(name, groups, s->id),
                          group_of(name, groups, s->attempt), group_of(name, groups, s->file)};
            return true;
        }
    }
    return false;
}

layout site_of(const download_entry entries[], size_t count) {
    for (const struct site *s = SITES; s < SITES + COUNT_OF(SITES); s++) {
        size_t matches = 0;
        for (const download_entry *x = entries; x < entries + count; x++)
            matches +=
                read_fields(s->layout, x->name, &(fields){0}) && !(s->layout == CANVAS && x->is_folder);
        if (matches && 2 * matches >= count)
            return s->layout;
    }
    return AN_ENTRY_EACH;
}

static bool take_late(text *name) {
    char *at = strstr(name->s, "LATE");
    at = at ? at : strstr(name->s, "_late");
    const bool is_late = at && (same(at, "LATE") || same(at, "_late") || starts_with(at, "LATE_anon"));
    if (is_late)
        *name = at == name->s ? text_of("%s", at + strlen("LATE_"))
                              : text_of("%.*s", (int)(at - name->s) - (*at == 'L'), name->s);
    return is_late;
}

/* Ruby writes each submission's key in the first column, and its submitters as "  - :name: Ana" or
 * "    :name: Ana". Its earlier attempts come further in. */
static text submitters_of(const char *metadata, const char *key) {
    text names = {""}, name;
    bool is_inside = false, is_among_submitters = false;
    for (const char *line = metadata ? metadata : ""; *line; line += line_length(line)) {
        if (*line != ' ')
            is_inside = starts_with(line, key) && line[strlen(key)] == ':';
        if (*line != ' ' || starts_with(line, "  :"))
            is_among_submitters = is_inside && starts_with(line, "  :submitters:");
        if (!is_among_submitters || sscanf(line, "%*[ -]:name:%*[ \"']%400[^\"\r\n]", name.s) != 1)
            continue;
        if (name.s[strlen(name.s) - 1] == '\'')
            name.s[strlen(name.s) - 1] = '\0';
        text_join(&names, " and ", name.s);
    }
    return names.s[0] ? names : text_of("submission");
}

/* Blackboard's title, which may have underscores of its own, is what all the names begin with. */
static size_t title_length(const download_entry entries[], size_t count) {
    text first = {""};
    size_t length = 0;
    fields f;
    for (const download_entry *x = entries; x < entries + count; x++) {
        if (!read_fields(BLACKBOARD, x->name, &f))
            continue;
        length = first.s[0] ? length : strlen(f.name.s);
        first = first.s[0] ? first : f.name;
        while (length && (strncmp(first.s, f.name.s, length) != 0 || first.s[length - 1] != '_'))
            length--;
    }
    return length;
}

static bool is_superseded(const fields *own, const download_entry entries[], size_t count) {
    fields other;
    for (const download_entry *x = entries; x < entries + count && own->attempt.s[0]; x++)
        if (strstr(x->name, own->name.s) && read_fields(BLACKBOARD, x->name, &other) &&
            same(other.name.s, own->name.s) && strcmp(other.attempt.s, own->attempt.s) > 0)
            return true;
    return false;
}

static bool is_taken(const download *d, const char *name) {
    for (const student *s = d->students; s < d->students + d->count; s++)
        if (s->name && same(s->name, name))
            return true;
    return false;
}

static char *unique_name(const download *d, const fields *f) {
    text name = text_of("%s%.*s%s%s", f->name.s[0] == '.' ? "_" : "", LONGEST_STUDENT_NAME, f->name.s,
                        f->id.s[0] ? "_" : "", f->id.s);
    for (char *c = name.s; *c; c++)
        *c = (char)(*c == '/' || iscntrl((unsigned char)*c) ? '_' : *c);
    char *valid = as_utf8(name.s), *unique = new_text("%s", valid);
    for (int number = 2; is_taken(d, unique); number++) {
        free(unique);
        unique = new_text("%s (%d)", valid, number);
    }
    free(valid);
    return unique;
}

static student *student_for(download *d, const fields *f) {
    for (student *s = d->students; s < d->students + d->count; s++)
        if (same(s->full_name, f->name.s) && same(s->id, f->id.s))
            return s;
    char *name = unique_name(d, f);
    student *added = APPEND(d->students, d->count);
    *added = (student){name, new_text("%s", f->name.s), .id = new_text("%s", f->id.s)};
    return added;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const student *)a)->name, ((const student *)b)->name);
}

/* An entry that the site did not name is a student of its own, so that it is not lost. */
void group_by_student(download *d, const download_entry entries[], size_t count, const char *metadata) {
    const size_t title = d->layout == BLACKBOARD ? title_length(entries, count) : 0;
    for (const download_entry *x = entries; x < entries + count; x++) {
        fields f;
        const bool is_the_sites = read_fields(d->layout, x->name, &f);
        if (is_the_sites && is_superseded(&f, entries, count))
            continue;
        if (!is_the_sites)
            f = (fields){.name = text_of("%s", x->name)};
        else if (d->layout == GRADESCOPE_EXPORT)
            f.name = submitters_of(metadata, x->name);
        else
            f.name = text_of("%s", f.name.s + title);
        const bool is_late = is_the_sites && d->layout == CANVAS && take_late(&f.name);
        student *s = student_for(d, &f);
        s->is_late = s->is_late || is_late;
        *APPEND(s->portions, s->portion_count) =
            (struct portion){new_text("%s", x->path), new_text("%s", x->on_disk),
                             new_text("%s", f.file.s[0] || x->is_folder ? f.file.s : x->name)};
    }
    if (d->count)
        qsort(d->students, d->count, sizeof *d->students, by_name);
}
