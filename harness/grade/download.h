/* A class as it was downloaded, a folder or an archive, and which of its entries are whose. */
#pragma once

#include "base/error.h"
#include "base/words.h"
#include "grade/assignment.h"

typedef enum { ANY_LAYOUT, ONE_STUDENT, AN_ENTRY_EACH, CANVAS, MOODLE, BLACKBOARD, GRADESCOPE_EXPORT } layout;

typedef struct {
    char *name;           /* unique in the class, UTF-8, and fit to be a folder's */
    char *full_name, *id; /* as the site knows them; the second may be "" */
    bool is_late;
    struct portion {
        char *from;    /* the path of an entry, from the top of the download; or "" for all of it */
        char *on_disk; /* the same before it was made UTF-8 */
        char *to;      /* its name in the submission; or "" for a folder that is the submission itself */
    } * portions;
    size_t portion_count;
} student;

typedef struct {
    char *path; /* absolute, of a folder or an archive */
    bool is_folder;
    word_list excluded; /* the absolute paths of the grader's own files, which may lie among the students' */
    layout layout;
    student *students; /* by name */
    size_t count;
} download;

/* The caller sets `excluded` and `layout`, and zeroes the rest. AN_ENTRY_EACH still gives way to a site's
 * layout. With ANY_LAYOUT, the assignment helps to tell one student's work from a class's. Call download_free
 * either way. */
bool download_open(download *d, const char *path, const assignment *a, error *e);
void download_free(download *d);

/* sites.c */
typedef struct {
    char *name;    /* the last part of its path */
    char *path;    /* as a portion's `from`, */
    char *on_disk; /* and its `on_disk` */
    bool is_folder;
} download_entry;
/* The layout of the site that named most of these entries; or AN_ENTRY_EACH. */
layout site_of(const download_entry entries[], size_t count);
/* Adds the entries to their students, by d->layout. `metadata` is Gradescope's, or NULL. */
void group_by_student(download *d, const download_entry entries[], size_t count, const char *metadata);
