; The constants and structs of isalab/blocks.h, for NASM kernels.

%define MOST_IN_BLOCK 5376
%define MOST_ROWS 192
%define MOST_LINES 1536
%define MOST_BUFFERED 8192

%define KIND_RUN 0
%define KIND_STRIDED 1
%define KIND_LISTED 2

struc block
    .src:           resq 1
    .dst:           resq 1
    .length:        resq 1
    .rows:          resq 1
    .before:        resq 1
    .after:         resq 1
endstruc

struc lines
    .a_row:         resq 1
    .at:            resd MOST_LINES + MOST_ROWS
endstruc

struc buffering
    .count:         resq 1
    .length:        resq 1
    .src_end:       resq 1
    .at:            resd MOST_BUFFERED / 8
endstruc

struc blocks
    .now:           resb block_size
    .next:          resb block_size
    .kind:          resq 1
    .streams:       resq 1
    .src_step:      resq 1
    .src_at:        resd MOST_IN_BLOCK + 16
    .row_src:       resd MOST_ROWS
    .row_dst:       resd MOST_ROWS
    .src_lines:     resb lines_size
    .dst_lines:     resb lines_size
    .buffering:     resb buffering_size
    .private:       resq 20
endstruc

extern isalab_begin_blocks, isalab_next_block
