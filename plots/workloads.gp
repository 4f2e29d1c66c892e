# Every workload on one roofline, under the roofs of the CPU, of the GPU, and of the GPU behind PCIe.
#     gnuplot -c plots/workloads.gp results/h100-matmul matmul-f32 workloads.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("workloads.gp")]
load scripts . "common.gp"

# Points come by rising intensity, and those of one intensity make a column. A roof is given by its ridge.
data = file("workloads")
is(kind) = in_section(0) && strcol("kind") eq kind
at_place(x) = int(column("place"))
x(x) = column("operations_per_byte")
y(x) = column("gop_per_s")
stats data using (is("point") ? x(0) : NaN):(y(0)) name "point" nooutput
array roof_label[3]
array ridge[3]
array peak[3]
array tensor[3] = [0, 0, 0]
array points[3] = [0, 0, 0]
array column_label[point_records]
array column_x[point_records]
array column_foot[point_records]
columns = 0; crossing = 0; last_name = ""
add_to_column(name) = (columns > 0 && column_x[columns] == x(0) ? \
        (column_label[columns] = column_label[columns] . (name eq last_name ? "" : ", " . name)) : \
        (columns = columns + 1, column_label[columns] = name, column_x[columns] = x(0), column_foot[columns] = y(0)), \
    last_name = name, column_foot[columns] = smaller(column_foot[columns], y(0)))
stats data using (p = at_place(0), \
    is("roof") ? (roof_label[p] = strcol("label"), ridge[p] = x(0), peak[p] = y(0)) : 0, \
    is("tensor") ? (tensor[p] = y(0)) : 0, is("crossing") ? (crossing = x(0)) : 0, \
    is("point") ? (points[p] = points[p] + 1, add_to_column(as_typed(strcol("label")))) : 0, \
    in_section(0) && disturbed(0)) name "marked" nooutput
has_roof(p) = ridge[p] > 0
slope(p) = peak[p] / ridge[p]
roof(p, x) = smaller(x * slope(p), peak[p])
dashed_roof(p, x) = smaller(x * slope(p) * (p == 3 ? 2 : 1), larger(peak[p], tensor[p]))

array series_style[3] = [1, 3, 5]
figures(v) = sprintf(v < 9.995 ? "%.2f" : v < 99.95 ? "%.1f" : "%.0f", v)
rate_text(v) = v < 999.5 ? figures(v) . " GFLOP/s" : figures(v / 1000) . " TFLOP/s"

workload = "Roofline"
heading = points[3] > 0 ? "from what arithmetic intensity is the GPU worth the transfer?" : "the workloads of this run"
footnote = "Lines are roofs, and points are the fastest kernels measured. Copies do no arithmetic, and are left out."
footnote = footnote . " The dashed roofs are for kernels on tensor cores or AMX, and for calls that use PCIe both ways at once."
if (marked_sum > 0) { footnote = footnote . HOLLOW_MEANS }
width = PAGE_WIDTH
plot_left = 94; plot_right = width - 132
top = 0
do for [c = 1:columns] { top = larger(top, ceil(16 + 0.87 * text_width(column_label[c]))) }
bottom = top + 440
legend_top = bottom + 62
body = legend_top + LINE * (sum [p = 1:3] (points[p] > 0)) - 8
eval open_picture

x_low = smaller(point_min_x / 1.6, 0.08)
x_high = larger(larger(point_max_x * 1.6, 300), 40 * crossing)
y_low = point_min_y
y_high = larger(point_max_y, larger(tensor[1], tensor[2]))
do for [p = 1:3] { if (has_roof(p)) { y_low = smaller(y_low, roof(p, x_low)); y_high = larger(y_high, peak[p]) } }
y_low = y_low / 1.5; y_high = y_high * 1.8
set margins screen across(plot_left), screen across(plot_right), screen down(bottom), screen down(top)
set logscale xy
set xrange [x_low:x_high]
set yrange [y_low:y_high]
set format x "%g"
set format y (y_low < 0.1 ? "%g" : "%.7g")
set border 3
set tics nomirror out scale 0.6, 0.3
unset key
set label "arithmetic intensity (FLOP/byte)" at screen across((plot_left + plot_right) / 2), down(bottom + 40) center
set label "GFLOP/s" at screen across(EDGE + 4), down((top + bottom) / 2) center rotate by 90
pixel_x(x) = plot_left + (plot_right - plot_left) * log(x / x_low) / log(x_high / x_low)
pixel_y(y) = bottom - (bottom - top) * log(y / y_low) / log(y_high / y_low)

if (crossing > 0) {
    set object rectangle from first crossing, graph 0 to graph 1, graph 1 behind fillcolor rgb 0xFDF1E6 fillstyle solid noborder
    set arrow from first crossing, graph 0 to first crossing, peak[1] nohead linewidth 1.5
    set label "" at crossing, peak[1] front point pointtype 6 pointsize 2.2 linewidth 1.5 linecolor rgb 0
    set label sprintf("GPU ahead, with transfers\nroofs cross at %s FLOP/byte", figures(crossing)) \
        at screen across(pixel_x(crossing) + 8), down(bottom - 2 * LINE) font "DejaVu Sans Bold,10"
    set label "CPU ahead" at screen across(pixel_x(crossing) - 8), down(bottom - 2 * LINE) right font "DejaVu Sans Bold,10"
}

# The names slant above the plot. One that would touch the name before it moves right, and its line bends to it.
free_from = 0
do for [c = 1:columns] {
    at = pixel_x(column_x[c])
    name_at = larger(at, free_from)
    free_from = name_at + 17
    set arrow from screen across(at), down(pixel_y(column_foot[c])) to screen across(at), down(top) nohead back linecolor rgb 0xCCCCCC
    set arrow from screen across(at), down(top) to screen across(name_at), down(top - 8) nohead linecolor rgb 0xCCCCCC
    set label column_label[c] at screen across(name_at), down(top - 13) rotate by 60
}

# The peaks are named in the right margin, from the highest down, and a name gives way to the one before.
free_from = 0
name_peak = 'name_at = larger(pixel_y(at) - 8, free_from); free_from = name_at + 2 * LINE; \
    set label name . "\n" . rate_text(at) at screen across(plot_right + 8), down(name_at) textcolor rgb colour(p)'
do for [turn = 0:1] {
    p = (peak[2] > peak[1]) == (turn == 0) ? 2 : 1
    if (tensor[p] > 0) { at = tensor[p]; name = p == 1 ? "AMX peak" : "TF32 tensor peak"; eval name_peak }
    if (has_roof(p)) { at = peak[p]; name = (p == 1 ? "CPU" : "GPU") . " f32 peak"; eval name_peak }
}

row = 0
do for [each in "2 1 3"] {
    p = int(each)
    if (points[p] == 0) { continue }
    at = down(legend_top + LINE * row)
    row = row + 1
    if (has_roof(p)) { set arrow from screen across(plot_left), at to screen across(plot_left + 32), at nohead linewidth 2.5 linecolor rgb colour(p) }
    set label "" at screen across(plot_left + 16), at point pointtype shape(p) pointsize 1.4 linecolor rgb colour(p)
    set label roof_label[p] . (has_roof(p) ? " at " . figures(slope(p)) . " GB/s" : "") \
        at screen across(plot_left + 40), at
}

# gnuplot warns of a plot with no points, so where there may be none, the other rows go off the axis.
x_if(condition) = is("point") && condition ? x(0) : 2 * x_high
set samples 600
plot for [p = 1:3] has_roof(p) ? dashed_roof(p, x) : y_low / 2 linewidth 1.5 linecolor rgb colour(p) dashtype 2, \
     for [p = 3:1:-1] has_roof(p) ? roof(p, x) : y_low / 2 linewidth 2.5 linecolor rgb colour(p), \
     for [p = 1:3] data using (x_if(at_place(0) == p)):(y(0)) with points pointtype shape(p) pointsize 1.4 linecolor rgb colour(p), \
     for [p = 1:3] for [hollow = 0:1] data using (x_if(at_place(0) == p && disturbed(0))):(y(0)) \
         with points pointtype shape(p) - hollow pointsize 1.4 linewidth 1.4 linecolor rgb (hollow ? colour(p) : 0xFFFFFF)
