# Loaded first by every script, which has set folder, section and picture from its arguments.
# Reads one section's series and marks into arrays, and defines the styles and the frame of a picture.

if (picture eq "") {
    print "usage: gnuplot -c plots/SCRIPT.gp RESULTS_FOLDER SECTION PICTURE.png [BASELINE]"
    print "   as: gnuplot -c plots/table.gp results/h100 dot-i32 table.png c"
    exit status 2
}

set encoding utf8
set datafile separator comma
set datafile missing NaN
set key autotitle columnhead noenhanced
file(name) = folder . "/" . name . ".csv"
as_typed(s) = s[1:1] eq "'" && strlen(s) > 1 && strstrt("=+-@#", s[2:2]) ? s[2:] : s
noise_mark(name) = strcol(name . "_low") ne "" && column(name . "_low") < 1 && column(name . "_high") > 1 ? "≈" : ""
disturbed(x) = column("disturbed") == 1
HOLLOW_MEANS = " Hollow points were disturbed: their runs were uneven or preempted."
disturbed_mark(x) = disturbed(0) ? " ¶" : ""
in_section(x) = strcol("section") eq section
larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b

# gnuplot has no loop over a file, but `stats` evaluates an expression for each row.
stats file("series") using (0) nooutput
array series_label[STATS_records]
array series_panel[STATS_records]
array series_style[STATS_records]
series_count = 0
stats file("series") using (!in_section(0) ? 0 : (series_count = int(column("series")), \
    series_label[series_count] = as_typed(strcol("label")), series_panel[series_count] = int(column("panel")), \
    series_style[series_count] = int(column("style")))) nooutput
if (series_count == 0) {
    print "There is no section '" . section . "' in " . file("series")
    exit status 2
}

stats file("marks") using (0) nooutput
array mark_panel[STATS_records]
array mark_kind[STATS_records]
array mark_value[STATS_records]
array mark_label[STATS_records]
mark_count = 0
stats file("marks") using (!in_section(0) ? 0 : (mark_count = mark_count + 1, \
    mark_kind[mark_count] = strcol("kind"), mark_label[mark_count] = as_typed(strcol("label")), \
    mark_value[mark_count] = column("value"), mark_panel[mark_count] = int(column("panel")))) nooutput

array size_label[mark_count]
array size_value[mark_count]
array panel_title[4]
array tensor_peak[4] = [0, 0, 0, 0]
array tensor_label[4]
size_count = 0
# In a compute-bound section, sizes go by their "side" or their "dimensions".
size_axis = ""
do for [m = 1:mark_count] {
    if (mark_kind[m] eq "title") { workload = mark_label[m] }
    if (mark_kind[m] eq "machine") { machine = mark_label[m] }
    if (mark_kind[m] eq "axis") { size_axis = mark_label[m] }
    if (mark_kind[m] eq "tensor") { tensor_peak[mark_panel[m]] = mark_value[m]; tensor_label[mark_panel[m]] = mark_label[m] }
    if (mark_kind[m] eq "panel") { panel_title[mark_panel[m]] = mark_label[m] }
    if (mark_kind[m] eq "size") {
        size_count = size_count + 1
        size_label[size_count] = mark_label[m]
        size_value[size_count] = mark_value[m]
    }
}
at_size(size) = "at " . size . (size_axis eq "" ? " elements" : "")
COLUMNS_MEAN = "Columns are problem sizes, " . (size_axis eq "" ? "in elements." : "by their " . size_axis . ".")

# The first seven colours are Okabe and Ito's. The others were picked one by one as the furthest from the rest, in
# Oklab, for normal sight and three kinds of colour blindness. Past twenty, hues go round by the golden angle.
array colours[20] = [0x0072B2, 0xE69F00, 0x009E73, 0x000000, 0xD55E00, 0x56B4E9, 0xCC79A7, 0x770044, 0x4400AA, 0x665522, \
                     0x88DD99, 0x8866FF, 0xBB0077, 0xBBAA99, 0x0044CC, 0x00DDEE, 0x006655, 0x443366, 0xCCCC33, 0x88AA66]
fraction(x) = x - floor(x)
colour(s) = (ink_style = series_style[s], ink_style <= |colours| ? colours[ink_style] : \
    hsv2rgb(fraction(0.381966 * ink_style), 0.8, 0.55 + 0.1 * (ink_style % 4)))
# Shapes and dashes tell series apart where colours cannot. The shape before each of these is its hollow form.
array shapes[6] = [7, 5, 9, 13, 11, 15]
shape(s) = shapes[(series_style[s] - 1) % |shapes| + 1]
dash(s) = (series_style[s] - 1) / 10 % 5 + 1
GREY = 0x555555
GRID = 0xE4E4E4

# Lengths are in pixels. GitHub shows a picture of PAGE_WIDTH at about its own size, and at the width of an A4
# page, one of PAGE_HEIGHT fits under a heading.
PAGE_WIDTH = 880
PAGE_HEIGHT = 1200
zoom = 1 # of a narrow picture, which would be small on a desk's screen
EDGE = 16
LINE = 17

# gnuplot cannot measure text. These are the widths in DejaVu Sans at 10 points, rounded up by class.
letter_width(c) = strstrt(" fijlrtIJ.,:;'()[]/-|!", c) ? 4.8 : strstrt("abcdeghknopqsuvxyz_", c) ? 8 : \
    strstrt("0123456789", c) ? 8.5 : strstrt("ABCDEFGHKLNOPQRSTUVXYZ", c) ? 9.8 : strstrt("w^+=", c) ? 11.2 : 13.4
text_width(s) = sum [letter = 1:strlen(s)] letter_width(s[letter:letter])
line_count(s) = 1 + (sum [letter = 1:strlen(s)] (s[letter:letter] eq "\n"))
# Breaks lines at spaces, but not between a number and its unit; or inside a word that is longer than a line.
may_break(s, at) = s[at:at] eq " " && at > 1 && !strstrt("0123456789", s[at - 1:at - 1])
wrap(s, room) = (wrap_done = "", wrap_from = 1, wrap_space = 0, wrap_used = 0, \
    (sum [wrap_at = 1:strlen(s)] (wrap_space = may_break(s, wrap_at) ? wrap_at : wrap_space, \
        wrap_used = wrap_used + letter_width(s[wrap_at:wrap_at]), wrap_used <= room ? 0 : \
        (wrap_end = wrap_space >= wrap_from ? wrap_space : wrap_at - 1, wrap_done = wrap_done . s[wrap_from:wrap_end] . "\n", \
         wrap_from = wrap_end + 1, wrap_used = text_width(s[wrap_from:wrap_at])))), \
    wrap_done . s[wrap_from:])

# The caller sets heading, footnote, width and body, the height of all that lies between those two texts, and
# then evaluates this. across() and down() turn pixels from the body's top left corner into screen coordinates.
open_picture = 'title_text = wrap(workload . ": " . heading, (width - 2 * EDGE) / 1.4); \
    machine_text = wrap(machine, width - 2 * EDGE); footnote_text = wrap(footnote, width - 2 * EDGE); \
    head = 18 + 24 * line_count(title_text) + LINE * line_count(machine_text); \
    height = head + ceil(body) + 18 + LINE * line_count(footnote_text); \
    set terminal pngcairo size ceil(zoom * width),ceil(zoom * height) fontscale zoom linewidth zoom font "DejaVu Sans,10" noenhanced; set output picture; \
    set label title_text at screen across(EDGE), down(22 - head) font ",14"; \
    set label machine_text at screen across(EDGE), down(22 - head + 24 * line_count(title_text)) textcolor rgb GREY; \
    set label footnote_text at screen across(EDGE), down(body + 16) textcolor rgb GREY'
across(x) = 1.0 * x / width
down(y) = 1 - 1.0 * (head + y) / height
