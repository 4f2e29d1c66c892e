# Useful bytes a second against size, with the memory ceiling.
#     gnuplot -c plots/bandwidth.gp results/h100 dot-i32 bandwidth.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("bandwidth.gp")]
load scripts . "common.gp"

heading = "bandwidth"
footnote = "Bars run from the slowest run to the fastest. Dotted: the size whose arrays fill a cache. Dashed: the memory ceiling."
data = file("summary")
wanted(x) = 1
y(x) = column("gb_per_s")
low(x) = column("bytes") / column("max_s") / 1e9
high(x) = column("bytes") / column("min_s") / 1e9
y_label = "GB/s"
logarithmic = 0
ceilings = 1
load scripts . "lines.gp"
