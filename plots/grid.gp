# A coloured grid of ratios with the number in each cell: a row for each series, a column for each size.
# The caller sets heading, footnote, data (a file), value (its column), wanted(x) to pick its rows,
# number(x) to format a ratio, and darkest: the ratio that gets the deepest colour.

drawn(x) = in_section(0) && wanted(0) && column("series") > 0
array row_of[series_count]
do for [s = 1:series_count] { row_of[s] = 0 }
stats data using (drawn(0) ? (row_of[int(column("series"))] = 1) : 0) nooutput

stats data using (drawn(0) && disturbed(0)) nooutput
if (STATS_sum > 0) { footnote = footnote . " Grey cells with ¶ were disturbed: their runs, or those they are compared with, were uneven or preempted." }

array row_label[series_count]
rows = 0
do for [s = 1:series_count] {
    if (row_of[s]) { rows = rows + 1; row_of[s] = rows; row_label[rows] = series_label[s] }
}
if (rows == 0) {
    print "There are no such rows for '" . section . "' in " . data
    exit status 2
}
columns = size_count
array column_label[columns]
do for [c = 1:columns] { column_label[c] = size_label[c] }
narrowest = 60
widest = 120
load scripts . "bands.gp"
unset colorbox

# Orange is slower and blue is faster, by equal steps for equal factors.
set palette defined (-1 "#B35806", -0.4 "#FDB863", 0 "#F7F7F7", 0.2 "#C6DBEF", 0.55 "#6BAED6", 1 "#08306B")
set cbrange [-1:1]
depth(x) = log(column(value)) / log(darkest)
ink(x) = disturbed(0) ? GREY : abs(depth(0)) > 0.68 ? 0xFFFFFF : 0x000000
x(x) = cell_x(column("column")) + each / 2.0
y(x) = drawn(0) ? cell_y(row_of[int(column("series"))], column("column")) : NaN

plot data using (x(0)):(y(0)):(each / 2.0 - 1):(ROW / 2.0 - 1):(depth(0)) with boxxyerror fillstyle solid noborder linecolor palette, \
     data using (x(0)):(y(0)):((each / 2.0 - 1) * disturbed(0)):((ROW / 2.0 - 1) * disturbed(0)) \
         with boxxyerror fillstyle solid noborder linecolor rgb "#CCCCCC", \
     data using (x(0)):(y(0)):(number(column(value)) . disturbed_mark(0)):(ink(0)) with labels textcolor rgb variable
