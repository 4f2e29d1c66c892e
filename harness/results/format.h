/* The columns of a results folder, and the words in them. docs/results.md is the format. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* The columns that identify a cell, in every file that has them. */
#define KEY_COLUMNS "machine,workload,case,type,variant,n,params,threads,block,memory,cache"
#define SAMPLE_COLUMNS KEY_COLUMNS ",phase,group,run,calls,bytes,seconds,flags,status,note"
#define CHECK_COLUMNS KEY_COLUMNS ",group,verdict,result,expected,rounding_error,note"
#define VARIANT_COLUMNS "machine,workload,type,variant,language,role,cpu_flags,library,description"
/* Earlier folders of this format lack these. */
#define MORE_SAMPLE_COLUMNS ",ceiling_s,yardstick_s,flops,bare_s"
#define MORE_CHECK_COLUMNS                                                                                   \
    ",output,scratch_bytes,index_bytes,side,shape,flop_type,error_signed,error_positive,error_wide"
#define MORE_VARIANT_COLUMNS ",path"

#define CODE_COLUMNS "machine,path,line,text"
#define PROFILE_KEYS "machine,workload,case,type,variant"
#define LINE_KEYS PROFILE_KEYS ",function,place"
#define OBSERVATION_KEYS PROFILE_KEYS ",kind,stores,name,place"
#define LISTING_COLUMNS PROFILE_KEYS ",function,count,on_chain,instruction,place,source"

#define IN_PLACE_PARAMS "in_place=yes"
#define SHAPE_PARAM "shape="
#define SIDE_PARAM "side="
#define FILE_PARAM "tasks="

/* The status of the rows of a round that does not count. */
#define SET_ASIDE "set_aside"

/* The column `flags`. The last is a verdict on a whole cell, which only the derived files have. */
typedef struct {
    bool in_cache, throttled, lenient, periodic, preempted, stalled, retry, disturbed;
} row_flags;
text flags_text(row_flags flags);

/* Refuses a file that is in the way of a run's, unless it begins with these columns. A run that was stopped
 * before it had written machine.csv leaves such files, and nothing in them is lost by writing them again. */
bool is_absent_or_ours(const char *folder, const char *name, const char *columns, error *e);
