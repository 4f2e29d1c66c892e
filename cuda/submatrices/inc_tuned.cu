// The tuned inc. From submatrix_blocked.cu:
//
//   - There are no rectangles. A warp reads along a column of a small matrix, with the task's index vector.
//   - Most adds are not atomic. A warp takes up to 32 columns that are neighbours in the order of
//     submatrix_columns.cuh, and so go to one or two columns of V. It sums them in its own shared memory, one
//     after another, and only the sums are added to V. Within one column no row comes twice, so its lanes
//     cannot collide. With an atomic add for every element, in the same order, an H100 reached 50 to 60% of
//     the rate.
//
// Shared memory holds only so many rows, so the columns are cut into tiles, and a warp has one tile.
#include "grid.cuh"
#include "submatrix_columns.cuh"
#include <isalab/inc.h>

// The best of those tried on an H100. With 256 rows the parts are too short; with 1,024, too few warps fit.
constexpr unsigned ROWS = 512;    // of a tile
constexpr unsigned IN_FLIGHT = 6; // loads a lane, of 4, 6 and 10

constexpr unsigned MOST_SUMS = 4096; // a block's: a large one gets shorter tiles, to stay within 48 KiB
constexpr unsigned ALL_LANES = 0xFFFFFFFF;

namespace {
struct Tiles {
    ColumnList list;
    unsigned rows, count;
    unsigned *first; // for each task: how many of its indices lie before each tile, and then its size

    Tiles(Scratch &scratch, const isalab_tasks &tasks)
        : list(scratch, tasks),
          rows(std::min({ROWS, MOST_SUMS / (scratch.gpu->block / 32), static_cast<unsigned>(tasks.order)})),
          count(blocks_for(tasks.order, rows)), first(scratch.take<unsigned>(tasks.count * (count + 1))) {}

    __device__ unsigned *firsts_of(size_t task) const {
        return first + task * (count + 1);
    }
};

// What one column of a small matrix has in one tile.
struct Part {
    size_t first_element;
    unsigned first_index, length, big;
};
} // namespace

// A block a task.
static __global__ void find_tiles(isalab_tasks tasks, Tiles tiles) {
    isalab_task task = tasks.task[blockIdx.x];
    const unsigned *g = tiles.list.indices + task.first_index;
    for (unsigned tile = threadIdx.x; tile <= tiles.count; tile += blockDim.x)
        tiles.firsts_of(blockIdx.x)[tile] =
            first_with(0, task.size, [&](unsigned i) { return g[i] >= tile * tiles.rows; });
}

static __device__ Part part_of(size_t number, unsigned tile, const isalab_tasks &tasks, const Tiles &tiles) {
    Column column = tiles.list.column[number];
    const unsigned *first = tiles.firsts_of(column.task) + tile;
    return {column.first_element + first[0], tasks.task[column.task].first_index + first[0],
            first[1] - first[0], column.big};
}

static __device__ Part from_lane(Part mine, int lane) {
    return {__shfl_sync(ALL_LANES, mine.first_element, lane), __shfl_sync(ALL_LANES, mine.first_index, lane),
            __shfl_sync(ALL_LANES, mine.length, lane), __shfl_sync(ALL_LANES, mine.big, lane)};
}

// The barrier orders one part's adds after the last one's. It stands after the loads, because ptxas would
// otherwise move each down to its add, and leave only one in flight.
static __device__ void add_part(const double *small, const unsigned *g, unsigned length, double *sums,
                                unsigned first_row) {
#pragma unroll 1
    for (unsigned done = 0; done < length; done += 32 * IN_FLIGHT) {
        unsigned first = done + threadIdx.x % 32, rows[IN_FLIGHT];
        double values[IN_FLIGHT];
#pragma unroll
        for (unsigned k = 0; k < IN_FLIGHT; k++) {
            values[k] = first + 32 * k < length ? __ldcs(small + first + size_t{32} * k) : 0;
            rows[k] = first + 32 * k < length ? __ldcg(g + first + size_t{32} * k) : 0;
        }
        __syncwarp();
#pragma unroll
        for (unsigned k = 0; k < IN_FLIGHT; k++)
            if (first + 32 * k < length)
                sums[rows[k] - first_row] += values[k];
    }
}

// Leaves the sums at 0. Those of rows past the matrix's edge always are.
static __device__ void add_sums(double *sums, unsigned rows, double *big) {
    __syncwarp();
    for (unsigned i = threadIdx.x % 32; i < rows; i += 32)
        if (sums[i] != 0) {
            atomicAdd(big + i, sums[i]);
            sums[i] = 0;
        }
}

// Each lane looks up one part, and then the whole warp adds each in turn.
static __global__ void __launch_bounds__(1024, 1)
    add_columns(const double *S, double *V, isalab_tasks tasks, Tiles tiles, unsigned columns_a_warp) {
    extern __shared__ double all_sums[];
    double *sums = &all_sums[size_t{threadIdx.x / 32} * tiles.rows];
    unsigned warp = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
    unsigned tile = warp % tiles.count, first_row = tile * tiles.rows;
    size_t number = size_t{warp / tiles.count} * columns_a_warp + lane;
    Part mine =
        lane < columns_a_warp && number < tasks.index_count ? part_of(number, tile, tasks, tiles) : Part{};
    unsigned lanes_left = __ballot_sync(ALL_LANES, mine.length > 0);
    for (unsigned i = lane; i < tiles.rows && lanes_left; i += 32)
        sums[i] = 0;
    while (lanes_left) {
        Part part = from_lane(mine, __ffs(static_cast<int>(lanes_left)) - 1);
        lanes_left &= lanes_left - 1;
        add_part(S + part.first_element, tiles.list.indices + part.first_index, part.length, sums, first_row);
        if (!(lanes_left & __ballot_sync(ALL_LANES, mine.big == part.big)))
            add_sums(sums, tiles.rows, V + part.big * tasks.order + first_row);
    }
}

static int prepare(size_t n, const double *, double *, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    auto tiles = laid_out<Tiles>(tasks, gpu);
    sort_columns(*tasks, tiles.list, gpu->stream);
    find_tiles<<<tasks->count, 32, 0, gpu->stream>>>(*tasks, tiles);
    return cudaGetLastError();
}

// A warp adds its parts one after another. So where there are few columns, each warp takes fewer, until they
// half fill the GPU. On an H100, more warps than that lost more in atomic adds than they gained.
static unsigned columns_for(const isalab_tasks &tasks, const isalab_gpu *gpu) {
    int resident_warps = gpu->multiprocessors * gpu->threads_per_multiprocessor / 32;
    return std::min(32U, blocks_for(tasks.index_count, resident_warps / 2));
}

static int inc(size_t, const double *S, double *V, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    auto tiles = laid_out<Tiles>(tasks, gpu);
    unsigned columns = columns_for(*tasks, gpu);
    unsigned blocks =
        blocks_for(size_t{blocks_for(tasks->index_count, columns)} * tiles.count, gpu->block / 32);
    size_t shared_bytes = sizeof *V * tiles.rows * (gpu->block / 32);
    add_columns<<<blocks, gpu->block, shared_bytes, gpu->stream>>>(S, V, *tasks, tiles, columns);
    return cudaGetLastError();
}

VARIANT(inc, f64, cuda_tuned, "", inc, .role = "tuned",
        .about = "In the order of V's columns: a warp sums up to 32 of S's in shared memory, and adds once.",
        .rung = 60, .block = 64, .prepare = prepare, .task_scratch = bytes_of<Tiles>);
