# A case study's cases side by side: a bar for each variant, as a share of its memory's ceiling.
#     gnuplot -c plots/cases.gp results/h100-ndcopy ndcopy-dense2d-f32 cases.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("cases.gp")]
load scripts . "common.gp"

data = file("cases")
stats data using (0) nooutput
array column_label[STATS_records]
array row_label[STATS_records]
array row_panel[STATS_records]
do for [i = 1:STATS_records] { column_label[i] = ""; row_label[i] = ""; row_panel[i] = 0 }
columns = 0; rows = 0; workload = ""
stats data using (!in_section(0) || column("column") > |column_label| ? 0 : (c = int(column("column")), r = int(column("row")), \
    workload = strstrt(workload, strcol("workload")) ? workload : workload . (columns ? " and " : "") . strcol("workload"), \
    column_label[c] = as_typed(strcol("case")), row_label[r] = as_typed(strcol("label")), \
    row_panel[r] = int(column("panel")), \
    columns = larger(columns, c), rows = larger(rows, r), disturbed(0))) name "marked" nooutput

heading = "bandwidth in every case"
footnote = "Numbers are median bandwidths in GB/s. Bars are their share of the memory ceiling, the dashed line, up to 100%. " . \
    "Dark bars are tuned variants, and grey ones libraries."
if (marked_sum > 0) { footnote = footnote . " ¶: disturbed, as the runs were uneven or preempted." }
narrowest = 108
widest = 190
load scripts . "bands.gp"

# A full bar leaves room for the number.
full = each - 56
do for [c = 1:columns] {
    set arrow from cell_x(c) + full, cell_y(0.5, c) to cell_x(c) + full, cell_y(rows + 0.5, c) nohead dashtype 2 linecolor rgb "#888888"
    do for [r = 2:rows] {
        if (row_panel[r - 1] != row_panel[r]) {
            set arrow from cell_x(c), cell_y(r - 0.5, c) to cell_x(c) + each, cell_y(r - 0.5, c) nohead linecolor rgb "#BBBBBB"
        }
    }
}

# A bar stops at the ceiling: data in a cache can pass it many times over.
share(x) = column("ceiling") > column("gb_per_s") ? column("gb_per_s") / column("ceiling") : 1
x(x) = cell_x(column("column"))
y(x) = in_section(0) ? cell_y(column("row"), column("column")) : NaN
ink(x) = strcol("role") eq "tuned" ? 0x332288 : strcol("role") eq "peer" ? 0xAAAAAA : 0x88CCEE
number(x) = sprintf(x < 9.95 ? "%.1f" : "%.0f", x)
plot data using (x(0)):(y(0)):(x(0)):(x(0) + full * share(0)):(y(0) - 8):(y(0) + 8):(ink(0)) \
         with boxxyerror fillstyle solid noborder linecolor rgb variable, \
     data using (x(0) + full + 5):(y(0)):(number(column("gb_per_s")) . disturbed_mark(0)) with labels left
