# Speedup over one baseline variant, against size.
#     gnuplot -c plots/speedup.gp results/h100 dot-i32 speedup.png c
folder = ARG1; section = ARG2; picture = ARG3; baseline = ARG4
scripts = ARG0[1:strlen(ARG0) - strlen("speedup.gp")]
baseline_label = ARGC > 4 ? ARG5 : ARG4 # how the picture names it
load scripts . "common.gp"

heading = "speedup over " . as_typed(baseline_label)
footnote = "Speedup is the baseline's mean time divided by the variant's."
bars_mean = "Bars are 95% confidence intervals."
data = file("speedup")
series_of(x) = strcol("baseline") eq baseline ? int(column("series")) : 0
y(x) = column("speedup")
low(x) = strcol("speedup_low") eq "" ? y(0) : column("speedup_low")
high(x) = strcol("speedup_high") eq "" ? y(0) : column("speedup_high")
y_label = "speedup"
y_tic(v) = sprintf("%g", v)
logarithmic = 0
ceilings = 0
caches = 1
load scripts . "lines.gp"
