# Useful bytes a second against size, with the memory ceiling.
#     gnuplot -c plots/bandwidth.gp results/h100 dot-i32 bandwidth.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("bandwidth.gp")]
load scripts . "common.gp"

heading = "bandwidth"
footnote = "Bandwidth is the bytes that a call must read and write, divided by its mean time."
bars_mean = "Bars run from the slowest run to the fastest."
data = file("summary")
series_of(x) = int(column("series"))
y(x) = column("gb_per_s")
low(x) = column("bytes") / column("max_s") / 1e9
high(x) = column("bytes") / column("min_s") / 1e9
y_label = "bandwidth (GB/s)"
y_tic(v) = sprintf("%g", v)
logarithmic = 0
ceilings = 1
caches = 1
load scripts . "lines.gp"
