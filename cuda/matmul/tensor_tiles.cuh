// What the kernels on tensor cores share: a block's tile of C, the stages in which A and B pass through
// shared memory, and each warp's strip of the tile.
#pragma once

#include "box.cuh"
#include "tf32_split.cuh"

// A stage is so deep that each of its rows is 128 bytes, and an instruction takes one slice of that.
constexpr int TILE = 128, DEPTH = 32, SLICE = 8, SLICES = DEPTH / SLICE;
// So many threads multiply a stage, 16 rows a warp, and so many fill it.
constexpr int MULTIPLIERS = 256, LOADERS = 128;

__host__ __device__ inline bool has_whole_chunks(const Product &p) {
    return p.k % 4 == 0 && p.a.has_aligned_rows();
}

// Tiles must fit, and a sum of few terms has so little error in f32 that the split would add to it. The
// loaders take no transposed factor, and count in ints.
inline bool suits_tf32_tiles(const Product &p) {
    return p.m >= TILE && p.n >= TILE && p.k >= 64 && p.a.is_along_k && !p.b.is_along_k &&
           int64_t{p.m} * p.a.pitch <= INT32_MAX && int64_t{p.k} * p.b.pitch <= INT32_MAX;
}

// A tile's corner in C, and the stretch of k that is summed for it.
struct Tile {
    int top, left, k_first, k_end;
};

// Tiles are numbered down bands of a few rows. Those that are in work at once then make a rough square, and
// share their rows of A and columns of B in L2.
__device__ inline uint2 place_in_bands(unsigned number, unsigned down, unsigned across) {
    constexpr unsigned BAND = 8;
    unsigned band_top = number / (BAND * across) * BAND, within = number % (BAND * across),
             height = min(BAND, down - band_top);
    return {within / height, band_top + within % height};
}

// A tile that would cross an edge of C is moved back to overlap its neighbour, so that no load needs a test.
__device__ inline Tile tile_numbered(const Product &p, unsigned number) {
    uint2 place = place_in_bands(number, (p.m - 1) / TILE + 1, (p.n - 1) / TILE + 1);
    return {min(static_cast<int>(place.y) * TILE, p.m - TILE),
            min(static_cast<int>(place.x) * TILE, p.n - TILE), 0, p.k};
}

// The rows or columns of a tile that are inside C, and are not its neighbour's.
struct Stretch {
    int first;
    unsigned count;

    __device__ bool has(int index) const {
        return static_cast<unsigned>(index - first) < count;
    }
};

__device__ inline Stretch own_stretch(int corner, int side) {
    int first = -corner & (TILE - 1);
    return {first, static_cast<unsigned>(min(TILE, side - corner) - first)};
}

// A stage is three panels. Each has 128 rows with k along them, which for B is its transpose. They are named
// by their addresses in shared memory.
constexpr uint32_t ROW_BYTES = DEPTH * sizeof(float), PANEL_BYTES = TILE * ROW_BYTES;
constexpr uint32_t A_PANEL = 0, B_HIGH = PANEL_BYTES, B_LOW = 2 * PANEL_BYTES, STAGE_BYTES = 3 * PANEL_BYTES;

// Each row's 16-byte chunks are shuffled by the row's number, so that one chunk of eight rows lies in all the
// banks: the layout that PTX calls the 128-byte swizzle.
__device__ inline uint32_t chunk_at(uint32_t row, uint32_t chunk) {
    return row * ROW_BYTES + (chunk ^ row % 8) * 16;
}

// Starts copies that bypass the registers, FLOATS at a time. Past the end of k, they write zeros.
template <int FLOATS>
__device__ void start_copies_of_a(const Product &p, const Tile &t, int k_first, unsigned loader,
                                  uint32_t stage) {
    constexpr int IN_A_ROW = DEPTH / FLOATS, ROWS_AT_ONCE = LOADERS / IN_A_ROW;
    int row = loader / IN_A_ROW, column = loader % IN_A_ROW * FLOATS;
    const float *from = p.a.start + ((t.top + row) * p.a.pitch + min(k_first + column, p.k - FLOATS));
#pragma unroll
    for (int i = 0; i < TILE; i += ROWS_AT_ONCE) {
        uint32_t to =
            stage + A_PANEL + chunk_at(row + i % 8, column / 4) + column % 4 * 4 + i / 8 * 8 * ROW_BYTES;
        const float *source = floats_on(from, p.a.pitch, i);
        if (FLOATS == 4)
            asm volatile("{.reg .pred past; setp.ge.s32 past, %2, %3; cp.async.cg.shared.global [%0], [%1], "
                         "16, past;}" ::"r"(to),
                         "l"(source), "r"(k_first + column), "r"(t.k_end)
                         : "memory");
        else
            asm volatile("{.reg .pred past; setp.ge.s32 past, %2, %3; cp.async.ca.shared.global [%0], [%1], "
                         "4, past;}" ::"r"(to),
                         "l"(source), "r"(k_first + column), "r"(t.k_end)
                         : "memory");
    }
}

__device__ inline void start_copying_a(const Product &p, const Tile &t, int k_first, unsigned loader,
                                       uint32_t stage) {
    if (has_whole_chunks(p))
        start_copies_of_a<4>(p, t, k_first, loader, stage);
    else
        start_copies_of_a<1>(p, t, k_first, loader, stage);
}

__device__ inline void store_chunk(uint32_t to, uint32_t x, uint32_t y, uint32_t z, uint32_t w) {
    asm volatile("st.shared.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(to), "r"(x), "r"(y), "r"(z), "r"(w)
                 : "memory");
}

// A loader's share of a stage of B: its warp has a few rows, and it has every 32nd column of them. A warp's
// load is then one run at any alignment, and each chunk of the transpose comes from one thread.
// Past the end of k it repeats the last row, which meets A's zeros.
struct ShareOfB {
    static constexpr int ROWS = DEPTH / (LOADERS / 32), COLUMNS = TILE / 32;
    float values[ROWS][COLUMNS];

    __device__ void load(const Product &p, const Tile &t, int k_first, unsigned loader) {
        int row = k_first + loader / 32 * ROWS;
        const float *top = p.b.start + (t.left + loader % 32);
        for (int i = 0; i < ROWS; i++)
            for (int j = 0; j < COLUMNS; j++)
                values[i][j] = __ldg(floats_on(top, min(row + i, p.k - 1), p.b.pitch) + 32 * j);
    }

    __device__ void split_into(uint32_t stage, unsigned loader) const {
#pragma unroll
        for (int i = 0; i < ROWS; i += 4)
#pragma unroll
            for (int j = 0; j < COLUMNS; j++) {
                Parts x = split(values[i][j]), y = split(values[i + 1][j]), z = split(values[i + 2][j]),
                      w = split(values[i + 3][j]);
                uint32_t to =
                    stage + chunk_at(loader % 32, (loader / 32 * ROWS + i) / 4) + 32 * j * ROW_BYTES;
                store_chunk(to + B_HIGH, x.high, y.high, z.high, w.high);
                store_chunk(to + B_LOW, x.low, y.low, z.low, w.low);
            }
    }
};

// Each lane names one chunk. The warp gets four blocks of 8 rows by 4 floats, with one float of each a lane.
__device__ inline void load_blocks(uint32_t chunk, uint32_t (&to)[4]) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(chunk)
                 : "memory");
}

// A lane's share of its warp's 16 rows of one slice of A.
__device__ inline Fragment fragment_of(uint32_t stage, int slice) {
    uint32_t x[4];
    load_blocks(stage + A_PANEL +
                    chunk_at(threadIdx.x / 32 * 16 + threadIdx.x % 16, 2 * slice + threadIdx.x / 16 % 2),
                x);
    return split_four(
        {__uint_as_float(x[0]), __uint_as_float(x[1]), __uint_as_float(x[2]), __uint_as_float(x[3])});
}

// A lane's share of its warp's 16 rows of the tile, as the matrix instructions lay it out: of every 8 columns
// it has two neighbours, in two rows that are 8 apart.
struct Strip {
    static constexpr int SUMS = 16 * TILE / 32;
    float sums[SUMS] = {};

    // Where sums[i] lies, in a tile with so many floats from row to row.
    __device__ static float *place(float *corner, int pitch, int i) {
        return corner + ptrdiff_t{row(i)} * pitch + threadIdx.x % 4 * 2 + (i / 4 * 8 + i % 2);
    }
    __device__ static int row(int i) {
        return threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4 + i / 2 % 2 * 8;
    }
    __device__ static int column(int i) {
        return threadIdx.x % 4 * 2 + (i / 4 * 8 + i % 2);
    }

    __device__ void add(const float (&more)[SUMS]) {
        for (int i = 0; i < SUMS; i++)
            sums[i] += more[i];
    }

    __device__ void store(float *corner, int pitch) const {
        if (pitch % 2 == 0 && reinterpret_cast<uintptr_t>(corner) % 8 == 0)
            for (int i = 0; i < SUMS; i += 2)
                *reinterpret_cast<float2 *>(place(corner, pitch, i)) = {sums[i], sums[i + 1]};
        else
            for (int i = 0; i < SUMS; i++)
                *place(corner, pitch, i) = sums[i];
    }
};
