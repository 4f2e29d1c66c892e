# Prepares panel p of those that panels.gp has laid out: its place, title, y axis from y_low to y_high, and legend.
# The caller unsets labels and arrows after its plot.

top = panel_top[p]
set margins screen across(plot_left), screen across(plot_right), screen down(top + panel_height[p]), screen down(top)
set label panel_title[p] at screen across(EDGE), down(top - 30) font "DejaVu Sans Bold,10"
set label y_label at screen across(EDGE + 4), down(top + panel_height[p] / 2) center rotate by 90

# Tics are at 1, 2 or 5 times a power of ten, as many as have room.
set ytics ()
if (logarithmic) {
    # A narrow range is widened, so that it has two tics.
    slack = larger((y_high / y_low) ** 0.04, sqrt(6.0 * y_low / y_high))
    y_low = y_low / slack; y_high = y_high * slack
    decade = panel_height[p] / log10(y_high / y_low)
    do for [power = floor(log10(y_low)):ceil(log10(y_high)):ceil(24 / decade)] {
        do for [digit in decade > 66 ? "1 2 5" : "1"] { set ytics add (y_tic(digit * 10.0 ** power) digit * 10.0 ** power) }
    }
} else {
    y_high = 1.05 * y_high
    least = y_high * 26 / panel_height[p]
    unit_step = 10.0 ** floor(log10(least))
    tic_step = unit_step * (least <= 2 * unit_step ? 2 : least <= 5 * unit_step ? 5 : 10)
    do for [i = 0:floor(y_high / tic_step)] { set ytics add (y_tic(i * tic_step) i * tic_step) }
}
set yrange [y_low:y_high]

sample = plot_right + 18
legend_y(i) = down(top + LINE * (i - 0.5))
do for [i = 1:members[p]] {
    s = member(p, i)
    if (joined) {
        set arrow from screen across(sample), legend_y(i) to screen across(sample + 32), legend_y(i) nohead \
            linewidth 1.6 linecolor rgb colour(s) dashtype dash(s)
    }
    set label "" at screen across(sample + 16), legend_y(i) point pointtype shape(s) pointsize 1.1 linecolor rgb colour(s)
    set label series_label[s] at screen across(sample + 38), legend_y(i)
}
if (panel_note[p] ne "") {
    i = members[p] + 1
    set arrow from screen across(sample), legend_y(i) to screen across(sample + 32), legend_y(i) nohead \
        linewidth 1.5 linecolor rgb GREY dashtype 2
    set label panel_note[p] at screen across(sample + 38), legend_y(i) textcolor rgb GREY
}
