# The table of speedups over one baseline variant.
#     gnuplot -c plots/table.gp results/h100 dot-i32 table.png c
folder = ARG1; section = ARG2; picture = ARG3; baseline = ARG4
scripts = ARG0[1:strlen(ARG0) - strlen("table.gp")]
load scripts . "common.gp"

heading = "speedup over " . baseline
footnote = "Mean time of " . baseline . " divided by the row's, by number of elements. GPU rows are the kernel alone."
data = file("speedup")
value = "speedup"
wanted(x) = strcol("baseline") eq baseline
number(x) = sprintf(x < 9.995 ? "%.2f" : x < 99.95 ? "%.1f" : "%.0f", x)
darkest = 300
load scripts . "grid.gp"
