# A quantity against size, with a panel each for one thread, several threads, the GPU and its end-to-end calls.
# The caller sets heading, footnote, data (a file), series_of(x) (a row's series, or 0 to leave it out), the functions
# y(x), low(x) and high(x) of a row, bars_mean if those differ, y_label and y_tic(v). With logarithmic = 0 the axis
# starts at zero. With ceilings = 1 the ceilings are drawn, and with caches = 1 the sizes of the caches.

# A legend is in the order of its lines' right ends.
array rank[series_count]
array lowest[4] = [1e300, 1e300, 1e300, 1e300]
array highest[4] = [0, 0, 0, 0]
array highest_bar[4] = [0, 0, 0, 0]
do for [s = 1:series_count] { rank[s] = 0 }
array first_row[4] = [-1, -1, -1, -1]
array last_row[4]
has_bars = 0
drawn(x) = in_section(0) && series_of(0) > 0 ? y(0) > 0 : 0
stats data using (!drawn(0) ? 0 : (s = series_of(0), p = series_panel[s], rank[s] = y(0), lowest[p] = smaller(lowest[p], low(0)), \
    has_bars = has_bars || high(0) > low(0), first_row[p] = first_row[p] < 0 ? int($0) : first_row[p], last_row[p] = int($0), \
    highest[p] = larger(highest[p], y(0)), highest_bar[p] = larger(highest_bar[p], high(0)), disturbed(0))) name "marked" nooutput

# The axis makes room for the bars, but one stray run must not flatten every line.
reach(p) = smaller(highest_bar[p], highest[p] * (logarithmic ? 10 : 1.6))

x_low = size_value[1] / 1.3
x_high = size_value[size_count] * 1.3
is_twin(c) = c > 1 && size_value[c] < 1.01 * size_value[c - 1]
one_size = size_value[size_count] < 1.01 * size_value[1]
is_cache(m) = caches && !one_size && mark_kind[m] eq "cache" && mark_value[m] > x_low && mark_value[m] < x_high

array ceiling[4] = [0, 0, 0, 0]
array panel_note[4] = ["", "", "", ""]
do for [m = 1:mark_count] {
    if (ceilings && mark_kind[m] eq "ceiling") { ceiling[mark_panel[m]] = mark_value[m]; panel_note[mark_panel[m]] = mark_label[m] }
}

# The footnote explains only what the picture has.
if (has_bars) { footnote = footnote . " " . bars_mean }
if (sum [p = 1:4] (highest_bar[p] > reach(p))) { footnote = footnote . " A bar with an arrow goes on past the axis." }
if (marked_sum > 0) { footnote = footnote . HOLLOW_MEANS }
if (sum [m = 1:mark_count] is_cache(m)) { footnote = footnote . " At a dotted line, the arrays fill that cache." }
if (one_size) { footnote = footnote . " Points of one size are set side by side." }
do for [c = 2:size_count] {
    if (is_twin(c)) {
        footnote = footnote . " Size " . size_label[c] . " is drawn at " . size_label[c - 1] . "."
        break
    }
}
if ((sum [p = 1:4] (highest[p] > 0)) > 1) { footnote = footnote . " Each panel has its own scale." }

x_label = "problem size (" . (size_axis eq "" ? "elements" : size_axis) . ")"
joined = !one_size
load scripts . "panels.gp"

# Every size has a tic, and a label if there is room beside the one before.
set logscale x
set xrange [x_low:x_high]
pixel(n) = plot_left + plot_width * log(n / x_low) / log(x_high / x_low)
set xtics ()
widest = 0; free_from = 0
do for [c = 1:size_count] { if (!is_twin(c)) { widest = larger(widest, text_width(size_label[c])) } }
do for [c = 1:size_count] {
    at = size_value[c]
    if (pixel(at) >= free_from) {
        set xtics add (size_label[c] at)
        free_from = pixel(at) + widest + 8
    } else {
        if (!is_twin(c)) { set xtics add ("" at) }
    }
}

array nudge[series_count]
in_panel(p) = drawn(0) ? series_panel[series_of(0)] == p : 0
ink(p) = in_panel(p) ? colour(series_of(0)) : 0
x(s) = drawn(0) && series_of(0) == s ? column("n") * nudge[s] : NaN
# gnuplot warns of a plot with no points, so where there may be none, the other rows go off the axis.
x_if(condition) = condition ? x(series_of(0)) : 2 * x_high
do for [p = 1:4] {
    if (members[p] == 0) { continue }
    y_low = logarithmic ? lowest[p] : 0
    y_high = larger(larger(reach(p), ceiling[p]), ceilings * 1.5 * tensor_peak[p])
    load scripts . "panel.gp"
    do for [i = 1:members[p]] { nudge[member(p, i)] = one_size ? 1.25 ** ((2.0 * i - 1) / members[p] - 1) : 1 }
    if (ceiling[p] > 0) {
        set arrow from graph 0, first ceiling[p] to graph 1, first ceiling[p] nohead linewidth 1.5 linecolor rgb GREY dashtype 2
    }
    if (ceilings && tensor_peak[p] > 0) {
        set arrow from graph 0, first tensor_peak[p] to graph 1, first tensor_peak[p] nohead linewidth 1.5 linecolor rgb GREY dashtype 3
        set label tensor_label[p] at graph 0.01, first tensor_peak[p] offset 0, 0.6 textcolor rgb GREY
    }

    # The caches are named above the panel from left to right, and a name gives way to the one before.
    own_cache(m) = is_cache(m) && mark_panel[m] == p
    free_from = 0
    do for [turn = 0:2] for [m = 1:mark_count] {
        if (!own_cache(m)) { continue }
        at = mark_value[m]
        if (turn != (sum [k = 1:mark_count] (own_cache(k) && (mark_value[k] < at || (mark_value[k] == at && k < m))))) { continue }
        set arrow from at, graph 0 to at, graph 1 nohead dashtype 3 linecolor rgb GREY
        name_at = larger(free_from, pixel(at) - text_width(mark_label[m]) / 2)
        set label mark_label[m] at screen across(name_at), down(top - 10) textcolor rgb GREY
        free_from = name_at + text_width(mark_label[m]) + 10
    }

    # Each pass over the file reads only the rows of this panel.
    a = first_row[p]; b = last_row[p]
    plot data every ::a::b using (x_if(in_panel(p) && high(0) <= y_high)):(low(0)):(0):(high(0) - low(0)):(ink(p)) \
             with vectors nohead linewidth 1.3 linecolor rgb variable, \
         data every ::a::b using (x_if(in_panel(p) && high(0) > y_high)):(low(0)):(0):(0.999 * y_high - low(0)):(ink(p)) \
             with vectors head nofilled size screen 0.011, 30 fixed linewidth 1.3 linecolor rgb variable, \
         for [i = members[p]:1:-1] s = member(p, i), data every ::a::b using (x(s)):(y(0)) with linespoints \
             linewidth 1.6 linecolor rgb colour(s) dashtype dash(s) pointtype shape(s) pointsize 1.1, \
         for [hollow = 0:1] data every ::a::b using (x_if(in_panel(p) && disturbed(0))):(y(0)):(in_panel(p) ? shape(series_of(0)) - hollow : 0): \
             (hollow ? ink(p) : 0xFFFFFF) with points pointtype variable pointsize 1.3 linewidth 1.4 linecolor rgb variable
    unset arrow
    unset label
}
unset multiplot
