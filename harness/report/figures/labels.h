/* Makes users' names fit for a figure. A character that no installed font has would be drawn as nothing, or
 * as a box. */
#pragma once

#include "report/page.h"

/* Works as `plain` does, and puts a stand-in such as [name 1] for each stretch of such characters. The first
 * use of a stand-in says so on standard output. */
text figure_label(const char *name);
/* Says what each stand-in so far stands for. */
void explain_stand_ins(const page *out);
