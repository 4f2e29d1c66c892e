# Lays out panels one above the other, each with its legend on the right, and opens the picture.
# The caller sets heading, footnote, x_label, y_label, logarithmic, joined (whether points have lines) and y_tic(v),
# the text of a tic. For each series it sets rank[s]: the legend runs from the highest to the lowest, and 0 leaves
# the series out. For each panel it sets panel_title[p] and panel_note[p], the legend's words for a dashed line, or "".
# Then, for each panel with members[p] > 0, it sets p, y_low and y_high, loads panel.gp, and plots.

# The series of panel p are listed[before[p] + 1] to listed[before[p] + members[p]].
array members[|panel_title|]
array before[|panel_title|]
array listed[series_count]
shown(s, p) = rank[s] > 0 && series_panel[s] == p
shown_count = 0; panels = 0; longest = 170
do for [p = 1:|panel_title|] {
    before[p] = shown_count
    do for [s = 1:series_count] {
        if (!shown(s, p)) { continue }
        shown_count = shown_count + 1
        ahead = sum [t = 1:series_count] (shown(t, p) ? rank[t] > rank[s] || (rank[t] == rank[s] && t < s) : 0)
        listed[before[p] + ahead + 1] = s
        longest = larger(longest, text_width(series_label[s]))
    }
    members[p] = shown_count - before[p]
    if (members[p] > 0) { panels = panels + 1; last_panel = p }
}
if (panels == 0) {
    print "There is nothing to draw for '" . section . "' in " . data
    exit status 2
}
member(p, i) = listed[before[p] + i]

# Long names narrow the panels, and only then widen the picture.
plot_left = 94
legend_width = 56 + ceil(longest) + EDGE / 2
width = larger(PAGE_WIDTH, plot_left + 340 + legend_width)
plot_right = width - legend_width
plot_width = plot_right - plot_left

# A panel is as tall as its legend. What is left of the page is shared out by the number of series.
ABOVE = 48
BELOW = 24
array panel_top[|panel_title|]
array panel_height[|panel_title|]
spare = PAGE_HEIGHT - 170 - panels * (ABOVE + BELOW)
do for [p = 1:|panel_title|] {
    panel_note[p] = wrap(panel_note[p], longest)
    panel_height[p] = larger(140, LINE * (members[p] + (panel_note[p] eq "" ? 0 : line_count(panel_note[p]))))
    if (members[p] > 0) { spare = spare - panel_height[p] }
}
body = 0
do for [p = 1:|panel_title|] {
    if (members[p] == 0) { continue }
    panel_height[p] = larger(panel_height[p], smaller(panels == 1 ? 380 : 300, panel_height[p] + spare * members[p] / shown_count))
    panel_top[p] = body + ABOVE
    body = panel_top[p] + panel_height[p] + BELOW
}
body = body + 24
eval open_picture
set label x_label at screen across(plot_left + plot_width / 2), down(body - 10) center

set border 3
set tics nomirror out scale 0.6, 0.3
set xtics offset 0, 0.3
set grid ytics linecolor rgb GRID dashtype solid
unset key
if (logarithmic) { set logscale y }
set multiplot
