/* For the CPU: a walk over a view in blocks, which suits any order of its dimensions. c/views/blocks.c
 * chooses the block, and c/views/block_tables.c makes its tables.
 *
 * A block is a box of elements that fits in the L1 cache, and uses whole cache lines of both arrays. It is a
 * list of rows, and a row runs along dst through one dimension or several. All blocks are alike, so the
 * places within one are worked out once a call. For three planes of 10000 elements that become pixels:
 *
 *     src_at = {0, 10000, 20000, 1, 10001, 20001, 2, ...}
 *
 * Places are counted in elements of four bytes. asm/views/blocks.inc lays out the same fields. */
#ifndef ISALAB_BLOCKS_H
#define ISALAB_BLOCKS_H

#include <isalab/shape.h>
#include <stdbool.h>

enum {
    ISALAB_LINE = 16,  /* elements in a cache line */
    ISALAB_VECTOR = 8, /* and in a YMM register */
    /* What the tables have room for. */
    ISALAB_MOST_IN_BLOCK = 5376,
    ISALAB_MOST_ROWS = 192,
    ISALAB_MOST_LINES = 1536,
    ISALAB_MOST_BUFFERED = 8192
};

/* Where element i of a row comes from. In dst, a row has no gaps. */
typedef enum {
    ISALAB_RUN,     /* src[i] */
    ISALAB_STRIDED, /* src[i * src_step] */
    ISALAB_LISTED   /* src[src_at[i]] */
} isalab_row_kind;

typedef struct {
    size_t src, dst;     /* where it begins */
    size_t length, rows; /* fewer than usual at the view's edges; no rows past its end */
    /* Its rows may be pieces of longer ones, which have so many elements before and after them. A row that
     * streams may go on into what comes after, to the end of a cache line. */
    size_t before, after;
} isalab_block;

/* The cache lines that a block touches in one array, for prefetching. Each row fetches `a_row`. */
typedef struct {
    size_t a_row;
    uint32_t at[ISALAB_MOST_LINES + ISALAB_MOST_ROWS];
} isalab_lines;

/* If `count` is not 0, a block's part of src must first be copied to a buffer: so many spans of one length,
 * laid end to end. src_step, src_at and row_src then refer to that buffer. At the view's edges a span may
 * reach past `src_end`, and must stop there. */
typedef struct {
    size_t count, length, src_end;
    uint32_t at[ISALAB_MOST_BUFFERED / ISALAB_VECTOR];
} isalab_buffering;

/* The dimensions along a block's rows, or across them. A block has the whole of all but the last. */
typedef struct {
    size_t last;  /* ISALAB_MAX_RANK if there are none */
    size_t inner; /* the product of the others' extents */
} isalab_side;

typedef struct {
    isalab_block now, next;
    size_t kind;    /* an isalab_row_kind */
    size_t streams; /* whether the rows are for non-temporal stores */
    size_t src_step;
    uint32_t src_at[ISALAB_MOST_IN_BLOCK + ISALAB_LINE];
    uint32_t row_src[ISALAB_MOST_ROWS], row_dst[ISALAB_MOST_ROWS]; /* where each row begins in the block */
    isalab_lines src_lines, dst_lines;
    isalab_buffering buffering;

    /* The rest is the planner's own. */
    const isalab_shape *shape;
    isalab_side along, across;
    size_t piece[ISALAB_MAX_RANK]; /* a block's extents */
    size_t order[ISALAB_MAX_RANK]; /* the dimensions, by rising stride in src */
    size_t at[ISALAB_MAX_RANK];    /* the coordinates of `next` */
} isalab_blocks;

/* Takes a merged shape that is not empty, and must outlast the walk. `is_large` says that dst should bypass
 * the cache. False if the shape gathers, or dst has a gap within every vector, or a block would span more
 * elements than 32 bits can count. */
bool isalab_begin_blocks(isalab_blocks *walk, const isalab_shape *merged, bool is_large);
/* Goes to the first block, and then to each next. False when none is left. */
bool isalab_next_block(isalab_blocks *walk);

#endif
