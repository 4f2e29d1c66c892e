# The roofline at the largest size, with a panel each for one thread, several threads, the GPU and its end-to-end calls.
#     gnuplot -c plots/roofline.gp results/h100 dot-i32 roofline.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("roofline.gp")]
load scripts . "common.gp"

# A panel has the highest of its rows' roofs. A series' rank is its rate.
data = file("roofline")
array rank[series_count]
array intensity[series_count]
array is_disturbed[series_count]
array memory_roof[4] = [0, 0, 0, 0]
array compute_roof[4] = [0, 0, 0, 0]
do for [s = 1:series_count] { rank[s] = 0 }
size = ""; least_intense = 1e300; most_intense = 0
stats data using (!in_section(0) ? 0 : (s = int(column("series")), p = series_panel[s], size = strcol("size"), \
    peak_type = strcol("peak_type"), unit = strcol("unit"), rank[s] = column("gop_per_s"), \
    intensity[s] = column("operations_per_byte"), least_intense = smaller(least_intense, intensity[s]), \
    most_intense = larger(most_intense, intensity[s]), \
    series_label[s] = sprintf("%s: %.0f%%", series_label[s], 100 * column("share")), \
    memory_roof[p] = larger(memory_roof[p], column("memory_roof")), compute_roof[p] = larger(compute_roof[p], column("compute_roof")), \
    is_disturbed[s] = disturbed(0))) name "marked" nooutput
if (size eq "") {
    print "There are no rows with a ceiling for '" . section . "' in " . data
    exit status 2
}

heading = "roofline, " . at_size(size)
footnote = "The sloping roof is the bandwidth of memory, or of PCIe with transfers."
if (sum [p = 1:4] (compute_roof[p] > 0)) { footnote = footnote . " The flat roof is the peak rate of " . peak_type . " arithmetic." }
if (sum [p = 1:4] (tensor_peak[p] > 0)) { footnote = footnote . " A kernel on a matrix unit has the dashed roof instead." }
footnote = footnote . " Percentages are the share of the roof that a variant reaches. All points belong on a dotted line; " . \
    "those that would hide each other are moved right."
if (marked_sum > 0) { footnote = footnote . HOLLOW_MEANS }
x_label = "arithmetic intensity (" . unit[2:strlen(unit) - 2] . "/byte)"
y_label = unit
y_tic(v) = sprintf("%g", v)
logarithmic = 1
joined = 0
array panel_note[4] = ["", "", "", ""]
do for [p = 1:4] { if (tensor_peak[p] > 0) { panel_note[p] = tensor_label[p] } }
load scripts . "panels.gp"

# Without a measured peak, only the slope is drawn.
roof(x) = compute_roof[p] > 0 ? smaller(x * memory_roof[p], compute_roof[p]) : x * memory_roof[p]
tensor_roof(x) = smaller(x * memory_roof[p], tensor_peak[p])
x_low = least_intense / 3
x_high = most_intense * 8
do for [p = 1:4] { if (compute_roof[p] > 0) { ridge = compute_roof[p] / memory_roof[p]; x_low = smaller(x_low, ridge / 3); x_high = larger(x_high, 3 * ridge) } }
set logscale x
set xrange [x_low:x_high]
set format x "%g"
set samples 400

APART = 12
array moved[series_count]
do for [p = 1:4] {
    if (members[p] == 0) { continue }
    y_low = smaller(rank[member(p, members[p])], roof(x_low)) / 1.2
    y_high = larger(rank[member(p, 1)], larger(roof(x_high), tensor_roof(x_high))) * 1.2
    load scripts . "panel.gp"

    # From the fastest down, each point takes the first place to the right that no earlier one is near.
    x_step = (x_high / x_low) ** (1.0 * APART / plot_width)
    y_step = (y_high / y_low) ** (1.0 * APART / panel_height[p])
    is_near(t, s) = rank[t] < rank[s] * y_step && abs(log(moved[t] / moved[s])) < 0.99 * log(x_step)
    do for [i = 1:members[p]] {
        s = member(p, i)
        moved[s] = intensity[s]
        while (moved[s] * x_step < x_high && (sum [k = 1:i - 1] is_near(member(p, k), s))) { moved[s] = moved[s] * x_step }
        set arrow from intensity[s], rank[s] to moved[s], rank[s] nohead linecolor rgb colour(s)
        set arrow from intensity[s], graph 0 to intensity[s], graph 1 nohead dashtype 3 linecolor rgb GREY
        set label "" at moved[s], rank[s] front point pointtype shape(s) - is_disturbed[s] pointsize 1.1 linecolor rgb colour(s)
    }
    plot roof(x) linewidth 2 linecolor rgb GREY, \
         for [once = 1:(tensor_peak[p] > 0)] tensor_roof(x) linewidth 1.5 linecolor rgb GREY dashtype 2
    unset arrow
    unset label
}
unset multiplot
