# A kernel's time for each element against size, with a line for each of its steps.
#     gnuplot -c plots/steps.gp results/h100-scan scan-inclusive-i32 steps.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("steps.gp")]
load scripts . "common.gp"

data = file("steps")
array step_name[8]
steps = 0
stats data using (!in_section(0) ? 0 : (steps = int(column("step")), step_name[steps] = as_typed(strcol("name")), \
    s = int(column("series")))) nooutput
if (steps == 0) {
    print "There are no steps for '" . section . "' in " . data
    exit status 2
}

heading = "time per step of " . series_label[s]
footnote = "The mean time of each step, divided by the number of elements. A rising line is work that grows faster than n."

# The steps take the place of the series, in the kernel's panel.
p = series_panel[s]
series_count = steps
array series_label[steps]
array series_panel[steps]
array series_style[steps]
do for [s = 1:steps] { series_label[s] = step_name[s]; series_panel[s] = p; series_style[s] = s }

series_of(x) = int(column("step"))
y(x) = 1e9 * column("mean_s") / column("n")
low(x) = y(0)
high(x) = y(0)
y_label = "ns per element"
y_tic(v) = sprintf("%g", v)
logarithmic = 1
ceilings = 0
caches = 0
load scripts . "lines.gp"
