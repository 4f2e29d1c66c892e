# Speed against the side of the cache blocks: a panel for each case, and a ring at each kernel's own side.
#     gnuplot -c plots/sides.gp RESULTS_FOLDER pack-taxol-f64 sides.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("sides.gp")]
load scripts . "common.gp"

# A line has the style of its namesake in the section's last panel, or else one that no series has.
array known_label[series_count]
array known_style[series_count]
known = series_count
do for [s = 1:known] { known_label[s] = series_label[s]; known_style[s] = series_panel[s] == series_panel[known] ? series_style[s] : 0 }
style_of(name, line) = (found = 0, sum [k = 1:known] (found = known_label[k] eq name ? known_style[k] : found), found ? found : known + line)

# The file's lines take the place of the section's series, and its cases that of the panels.
data = file("sides")
stats data using (in_section(0) ? column("panel") : NaN) name "panel" nooutput
stats data using (in_section(0) ? column("side") : NaN) name "side" nooutput
array panel_title[int(panel_max)]
array panel_note[int(panel_max)]
array series_label[side_records]
array series_panel[side_records]
array series_style[side_records]
array series_line[side_records]
array rank[side_records]
series_count = 0; p = 0; l = 0; fastest = 0
stats data using (!in_section(0) ? 0 : (series_count = series_count + (column("panel") != p || column("line") != l), \
    s = series_count, p = int(column("panel")), l = int(column("line")), panel_title[p] = as_typed(strcol("case")), \
    panel_note[p] = "", series_label[s] = as_typed(strcol("label")), series_panel[s] = p, series_line[s] = l, \
    series_style[s] = style_of(series_label[s], l), \
    rank[s] = column("gb_per_s"), fastest = larger(fastest, rank[s]), disturbed(0))) name "marked" nooutput

workload = "Cache blocking"
heading = "bandwidth against block size"
footnote = "Points are medians. A ring marks the block size that the kernel chooses by itself."
if (marked_sum > 0) { footnote = footnote . HOLLOW_MEANS }
x_label = "side of a block (elements)"
y_label = "bandwidth (GB/s)"
y_tic(v) = sprintf("%g", v)
logarithmic = 0
joined = 1
load scripts . "panels.gp"

set logscale x 2
set xrange [side_min / 1.3:side_max * 1.3]
here(s) = in_section(0) && column("panel") == series_panel[s] && column("line") == series_line[s]
# gnuplot warns of a plot with no points, so where there may be none, the other rows go off the axis.
x_if(condition) = condition ? column("side") : 4 * side_max
do for [p = 1:|panel_title|] {
    y_low = 0
    y_high = 1.05 * fastest
    load scripts . "panel.gp"
    plot for [i = 1:members[p]] s = member(p, i), data using (here(s) ? column("side") : NaN):"gb_per_s" with linespoints \
             linewidth 1.6 linecolor rgb colour(s) dashtype dash(s) pointtype shape(s) pointsize 1.1, \
         for [i = 1:members[p]] s = member(p, i), data using (x_if(here(s) && column("is_own") == 1)):"gb_per_s" \
             with points pointtype 6 pointsize 3 linecolor rgb colour(s), \
         for [i = 1:members[p]] for [hollow = 0:1] s = member(p, i), data using (x_if(here(s) && disturbed(0))):"gb_per_s" \
             with points pointtype shape(s) - hollow pointsize 1.3 linewidth 1.4 linecolor rgb (hollow ? colour(s) : 0xFFFFFF)
    unset arrow
    unset label
}
unset multiplot
