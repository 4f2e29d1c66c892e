# Time against size.
#     gnuplot -c plots/time.gp results/h100 dot-i32 time.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("time.gp")]
load scripts . "common.gp"

heading = "execution time"
footnote = "Points are means, and lower is faster."
bars_mean = "Bars run from the fastest run to the slowest."
data = file("summary")
series_of(x) = int(column("series"))
y(x) = column("mean_s")
low(x) = column("min_s")
high(x) = column("max_s")
y_label = "time per call"
y_tic(v) = v > 0.9 ? sprintf("%g s", v) : v > 0.9e-3 ? sprintf("%g ms", 1e3 * v) : \
    v > 0.9e-6 ? sprintf("%g µs", 1e6 * v) : sprintf("%g ns", 1e9 * v)
logarithmic = 1
ceilings = 0
caches = 1
load scripts . "lines.gp"
