#include "results/observation.h"

const char *const hazard_names[HAZARD_COUNT] = {"",
                                                "division",
                                                "square_root",
                                                "gather",
                                                "horizontal_sum",
                                                "loop_instruction",
                                                "locked_access",
                                                "fence",
                                                "non_temporal_store",
                                                "split_line",
                                                "split_page",
                                                "failed_forwarding",
                                                "sse_after_avx",
                                                "set_conflict",
                                                "library_call",
                                                "false_sharing"};

const char *const pattern_names[PATTERN_COUNT] = {"",       "contiguous",         "small_table", "blocks",
                                                  "stride", "conflicting_stride", "random",      "dependent"};
