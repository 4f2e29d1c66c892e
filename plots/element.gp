# Time for each element against size. Work that grows faster than n shows as a rising line.
#     gnuplot -c plots/element.gp results/h100-scan scan-inclusive-i32 element.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("element.gp")]
load scripts . "common.gp"

heading = "time per element"
footnote = "Points are medians; bars run from the fastest run to the slowest. Dotted: the size whose arrays fill a cache."
data = file("summary")
wanted(x) = 1
y(x) = 1e9 * column("median_s") / column("n")
low(x) = 1e9 * column("min_s") / column("n")
high(x) = 1e9 * column("max_s") / column("n")
y_label = "nanoseconds per element"
logarithmic = 1
ceilings = 0
load scripts . "lines.gp"
