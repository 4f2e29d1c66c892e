# Time against size.
#     gnuplot -c plots/time.gp results/h100 dot-i32 time.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("time.gp")]
load scripts . "common.gp"

heading = "time"
footnote = "Points are means; bars run from the fastest run to the slowest. Dotted: the size whose arrays fill a cache."
data = file("summary")
wanted(x) = 1
y(x) = column("mean_s")
low(x) = column("min_s")
high(x) = column("max_s")
y_label = "time of one call"
set ytics ("1 ns" 1e-9, "10 ns" 1e-8, "100 ns" 1e-7, "1 µs" 1e-6, "10 µs" 1e-5, "100 µs" 1e-4, \
           "1 ms" 1e-3, "10 ms" 1e-2, "100 ms" 1e-1, "1 s" 1, "10 s" 10, "100 s" 100, "1000 s" 1000)
logarithmic = 1
ceilings = 0
load scripts . "lines.gp"
