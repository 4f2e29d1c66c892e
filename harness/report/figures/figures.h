/* Which figures a page has, and where their pictures go. */
#pragma once

#include "report/page.h"
#include "statistics/result_set.h"

#define PLOTS "plots/"

typedef struct {
    const section *section;
    const char *script;
    text baseline; /* the script's last argument, if it takes one */
    text description;
    text path; /* from the report's root */
} figure;

typedef struct {
    figure *items;
    size_t count;
} figure_list;

/* Chooses the figures that the results have data for. The caller frees `items`. */
figure_list figures_choose(const result_set *s);
/* The baseline may be NULL. */
void figures_add(figure_list *list, const section *in, const char *script, const series *baseline,
                 const char *what);
/* gnuplot.c: draws the figures from the derived files in `folder`. */
bool figures_draw(const figure_list *figures, const char *folder, const char *root, error *e);
/* Deletes figures that an earlier report drew under this root and this one has not. Others' files stay. */
bool figures_retire_old(const figure_list *figures, const char *root, error *e);
void figures_show(const page *out, const figure_list *figures);
