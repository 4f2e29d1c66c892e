/* Writes a results folder, a group at a time. docs/results.md is the format. */
#pragma once

#include "measure/group.h"
#include "results/facts.h"

/* The columns that identify a cell, in every file that has them. */
#define KEY_COLUMNS "machine,workload,case,type,variant,n,params,threads,block,memory,cache"
#define SAMPLE_COLUMNS KEY_COLUMNS ",phase,group,run,calls,bytes,seconds,flags,status,note"
#define CHECK_COLUMNS KEY_COLUMNS ",group,verdict,result,expected,rounding_error,note"
/* Earlier folders of this format lack these. */
#define MORE_CHECK_COLUMNS ",output,scratch_bytes,index_bytes,side"
#define VARIANT_COLUMNS "machine,workload,type,variant,language,role,cpu_flags,library,description"

#define IN_PLACE_PARAMS "in_place=yes"
#define SIDE_PARAM "side="
#define TASKS_PARAM "tasks="

/* The column `flags`. */
text flags_text(bool in_cache, bool throttled, bool lenient);

typedef struct {
    const char *folder;
    const char *machine;
    bool has_begun; /* false too if a run was stopped here before it had written machine.csv */
} store;

/* Makes the folder, and locks it until the process ends. Only with `resume` may it hold a run. */
bool store_open(store *s, const char *folder, bool resume, error *e);

/* Writes everything but the groups. */
bool store_begin(store *s, const facts *f, const check_result checks[], error *e);
/* Instead of store_begin. Sets done[number] for each stored group, and *any_failed if a cell failed. */
bool store_resume(store *s, const facts *f, bool done[], size_t group_count, bool *any_failed, error *e);

bool store_group(const store *s, const group *g, const outcome outcomes[], size_t runs, error *e);
