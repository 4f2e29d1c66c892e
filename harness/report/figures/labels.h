/* Users' names in figures. A character that no installed font has would be drawn as nothing, or as a box. */
#pragma once

#include "report/page.h"

/* As `plain`, with a stand-in such as [name 1] for each stretch of such characters. The first use of a
 * stand-in says so on standard output. */
text figure_label(const char *name);
/* What the stand-ins so far stand for, if there are any. */
void explain_stand_ins(const page *out);
