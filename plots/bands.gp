# Lays out a table, names its rows and columns, and opens the picture. Columns that do not fit go on in a band below.
# The caller sets heading, footnote, rows, row_label[r], columns, column_label[c], and the least and the most width of
# a column, narrowest and widest. It then plots in pixels: a cell is `each` wide and ROW high, from cell_x(c), about
# cell_y(r, c).

ROW = 23
left = 0
do for [r = 1:rows] { left = larger(left, EDGE + ceil(text_width(row_label[r])) + 8) }
do for [c = 1:columns] { narrowest = larger(narrowest, ceil(text_width(column_label[c])) + 6) }
band_height = ROW * (rows + 1) + 12

# Long names widen the picture, and so does a table that would be taller than cairo can draw.
fitting = larger((PAGE_WIDTH - EDGE - left) / narrowest, 4)
bands = smaller((columns - 1) / fitting + 1, larger(1, 30000 / band_height))
in_band = (columns - 1) / bands + 1
width = larger(PAGE_WIDTH, left + in_band * narrowest + EDGE)
each = smaller(larger(widest, narrowest), (width - EDGE - left) / in_band)
bands = (columns - 1) / in_band + 1
body = bands * band_height - 8
eval open_picture

set margins screen 0, screen 1, screen down(body), screen down(0)
set xrange [0:width]
set yrange [body:0]
unset tics
unset border
unset key
cell_x(c) = left + each * ((int(c) - 1) % in_band)
cell_y(r, c) = band_height * ((int(c) - 1) / in_band) + ROW * (r + 0.5)
do for [c = 1:columns] { set label column_label[c] at cell_x(c) + each / 2.0, cell_y(0, c) center }
do for [c = 1:columns:in_band] for [r = 1:rows] { set label row_label[r] at left - 8, cell_y(r, c) right }
