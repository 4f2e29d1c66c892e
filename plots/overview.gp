# The lab's rows at the findings' size: a bar for each one's speedup over the baseline. It is narrow enough to be read on a phone.
#     gnuplot -c plots/overview.gp results/h100 dot-i32 overview.png
folder = ARG1; section = ARG2; picture = ARG3
scripts = ARG0[1:strlen(ARG0) - strlen("overview.gp")]
load scripts . "common.gp"

data = file("overview")
stats data using (0) nooutput
array row_label[STATS_records]
array has_panel[4] = [0, 0, 0, 0]
rows = 0; lowest = 1; highest = 1; longest = 0
stats data using (!in_section(0) ? 0 : (rows = int(column("row")), size = strcol("size"), baseline = as_typed(strcol("baseline")), \
    row_label[rows] = as_typed(strcol("label")), longest = larger(longest, text_width(row_label[rows])), \
    has_panel[int(column("panel"))] = 1, lowest = smaller(lowest, column("speedup")), \
    highest = larger(highest, column("speedup")), disturbed(0))) name "marked" nooutput
if (rows == 0) {
    print "There are no rows for '" . section . "' in " . data
    exit status 2
}

array kinds[4] = ["one thread", "several threads", "GPU kernel", "GPU with transfers"]
has_key = (sum [p = 1:4] has_panel[p]) > 1
heading = "speedup over " . baseline . ", " . at_size(size)
footnote = "Beside each bar: its speedup, and its mean time. The axis is logarithmic. ≈: within noise."
if (marked_sum > 0) { footnote = footnote . " Grey, ¶: disturbed, as the runs were uneven or preempted." }
left = EDGE
width = larger(430, longest + 2 * EDGE)
zoom = 1.5
top = has_key ? 50 : 8
body = top + 36 * rows + 54
eval open_picture
set margins screen across(left), screen across(width - EDGE), screen down(body - 54), screen down(top)

# The axis goes on for the width of the note beside the longest bar.
NOTE = 150.0
set logscale x
reach = larger(2, highest / lowest)
set xrange [lowest / reach ** 0.02:lowest * reach ** (1 + NOTE / (width - EDGE - left - NOTE))]
set yrange [rows + 0.35:0.25]
unset ytics
do for [r = 1:rows] { set label row_label[r] at screen across(left), first r - 0.46 left front }
set xtics nomirror
if (reach < 30) { set xtics (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100) }
set xlabel "speedup"
set grid xtics linecolor rgb GRID dashtype solid
set border 1
do for [r = 1:rows] { set arrow from 1, r - 0.24 to 1, r + 0.24 nohead linecolor rgb GREY front }
set key at screen across(EDGE), screen down(4) left top vertical maxrows 2 Left reverse samplen 1.5

row(x) = in_section(0) ? column("row") : NaN
speedup(x) = column("speedup")
digits(x) = sprintf(x < 0.0995 ? "%.2g" : x < 9.995 ? "%.2f" : x < 99.95 ? "%.1f" : "%.0f", x)
note(x) = noise_mark("speedup") . digits(speedup(0)) . disturbed_mark(0) . "  (" . strcol("time") . ")"
plot data using (speedup(0)):(row(0)):(1):(speedup(0)):(row(0) - 0.2):(row(0) + 0.2):(disturbed(0) ? 0xCCCCCC : colours[int(column("panel"))]) \
         with boxxyerror fillstyle solid noborder linecolor rgb variable notitle, \
     data using (larger(1, speedup(0))):(row(0)):(note(0)) with labels left offset 1, 0 notitle, \
     for [p = 1:4] keyentry with boxes fillstyle solid noborder linecolor rgb colours[p] title (has_key && has_panel[p] ? kinds[p] : "")
