/* A pipe table in a Markdown file, through md4c. Its cells lose their emphasis, links and escapes, and keep
 * their HTML tags and LaTeX as typed. */
#pragma once

#include "base/table.h"

/* Whether this is the line of dashes and pipes that lies under a table's header, and whether a text has one.
 */
bool is_table_rule(const char *line);
bool has_markdown_table(const char *contents);
/* Fills a table that has only its path. Text around it is ignored, but a second table is an error. */
bool parse_markdown_table(table *t, const char *contents, error *e);
