# Rounding error against size, for a float type.
#     gnuplot -c plots/rounding.gp results/h100 dot-f32 rounding.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("rounding.gp")]
load scripts . "common.gp"

heading = "rounding error"
footnote = "The error of one call, relative to the exact sum, on inputs uniform between 0 and 1. An error of zero is not drawn."
data = file("summary")
series_of(x) = strcol("rounding_error") ne "" ? int(column("series")) : 0
y(x) = column("rounding_error")
low(x) = y(0)
high(x) = y(0)
disturbed(x) = 0 # an error does not depend on the clock
y_label = "relative error"
y_tic(v) = sprintf("%.0e", v)
logarithmic = 1
ceilings = 0
caches = 0
load scripts . "lines.gp"
