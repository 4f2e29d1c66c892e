/* Writes a results folder, a group at a time. */
#pragma once

#include "measure/group.h"
#include "results/facts.h"

typedef struct {
    const char *folder;
    const char *machine;
    bool has_begun; /* false too if a run was stopped here before it had written machine.csv */
} store;

/* Until the process ends or locks again. Its children do not keep the lock. */
bool lock_folder(const char *folder, bool is_shared, error *e);
/* Makes the folder, and locks it until the process ends. Only with `resume` may it hold a run. */
bool store_open(store *s, const char *folder, bool resume, error *e);

/* Writes everything but the groups. */
bool store_begin(store *s, const facts *f, const check_result checks[], error *e);
/* Instead of store_begin. Sets done[number] for each stored group, and *any_failed if a cell failed. */
bool store_resume(store *s, const facts *f, bool done[], size_t group_count, bool *any_failed, error *e);

bool store_group(const store *s, const group *g, const outcome outcomes[], size_t runs, error *e);
