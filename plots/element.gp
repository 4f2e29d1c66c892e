# Time for each element against size. Work that grows faster than n shows as a rising line.
#     gnuplot -c plots/element.gp results/h100-scan scan-inclusive-i32 element.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("element.gp")]
load scripts . "common.gp"

heading = "time per element"
footnote = "Points are medians, and lower is faster."
bars_mean = "Bars run from the fastest run to the slowest."
data = file("summary")
series_of(x) = int(column("series"))
y(x) = 1e9 * column("median_s") / column("n")
low(x) = 1e9 * column("min_s") / column("n")
high(x) = 1e9 * column("max_s") / column("n")
y_label = "ns per element"
y_tic(v) = sprintf("%g", v)
logarithmic = 1
ceilings = 0
caches = 1
load scripts . "lines.gp"
