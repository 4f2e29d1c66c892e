# shellcheck shell=bash disable=SC2016 # a folder has a dollar sign in its name
# The simulator, through whole programs: tests/simulator/ has them.

# build NAME [FLAG...]: as `isalab simulate` does, but keeps the program, so that one build serves many runs.
build() {
    local NVCC
    eval "$(grep '^NVCC=' "$BUILD/kit/toolchain")"
    "$NVCC" -arch=compute_75 -lineinfo -Xfatbin -compress=false -Xcompiler -g -cudart none "${@:2}" \
        "$ROOT/tests/simulator/$1.cu" -L"$BUILD/kit" -lsimulator -Xlinker -rpath,"$BUILD/kit" -o "$1"
}

# finds STATUS FAULT WORDS: the first thing that the program says has those words, and each line marked for the fault.
finds() {
    local line
    exits "$1" ./wrong "$2"
    head -n 1 output >first
    matches "$3" first
    while read -r line; do
        matches "wrong.cu:$line\\b" first
    done < <(grep -nE "(//|,) $2 [12]" "$ROOT/tests/simulator/wrong.cu" | cut -d: -f1)
}

# The second run has the loops that are compiled for any x86-64 CPU.
test_arithmetic_matches_the_hosts() {
    needs_nvcc
    build arithmetic
    exits 0 ./arithmetic
    never_says WRONG
    [ "$(grep -c '^[0-9a-f]\{16\} ' output)" -gt 200 ] || fail "too few operations were compared"
    mv output vectorised
    LD_PRELOAD=$BUILD/kit/libsimulator.so exits 0 ./arithmetic
    cmp output vectorised
}

test_right_programs_get_no_finding() {
    needs_nvcc
    exits 0 isalab simulate "$ROOT/tests/simulator/right.cu"
    says "13 right"
    says "-7  2.50 text 1099511627776 c 0xff%"
    says "PASS: the simulator found no fault"
    never_says warning
}

test_each_fault_is_found_at_its_lines() {
    needs_nvcc
    build wrong
    finds 1 between_warps 'race on element 128 of the shared variable s: thread 0 of block 0 reads .* thread 128 writes'
    finds 1 after_reading 'race on .* shared variable s'
    finds 1 within_warp 'race on .* thread 1 of block 0 writes .* thread 0 reads'
    finds 1 between_blocks 'race on .* of block 0 writes .* of block 1 reads'
    finds 1 one_byte 'race on .* thread 0 of block 0 writes .* thread 1 writes'
    finds 1 no_fence 'race on .* of block 1 reads'
    finds 1 narrow_fence 'race on .* of block 1 reads'
    finds 1 cleared_late 'race on the shared variable sum: .* thread 32 atomically updates'
    finds 1 no_retry 'race on .* reads .* atomically updates'
    finds 1 early_winner 'race on .* atomically updates .* reads'
    finds 1 no_wait 'race: host code touches memory'
    finds 0 on_volatile '^warning: a race .*\(on volatile memory\)'
    finds 0 same_value '^warning: a race .*\(the value stays the same\)'
    finds 1 unset_shared 'shared variable s that nothing had set'
    finds 1 unset_index 'works out an address .* nothing had set'
    finds 1 absent_lane 'from a thread that had no part in it'
    finds 1 past_the_end 'thread 255 of block 0 writes element 256 .* past the end'
    finds 1 before_shared 'thread 0 of block 0 reads element -1 of the shared variable s'
    finds 1 no_dynamic 'dynamic shared memory, past the end of its 0 elements'
    finds 1 freed 'has been freed'
    finds 1 long_copy 'a copy writes 2048 bytes'
    finds 1 misaligned 'no multiple of'
    finds 1 around_barrier 'only some threads reach the barrier .* thread 64 has gone around it'
    finds 1 two_barriers 'only some threads reach the barrier .* waits at another'
    finds 1 lone_shuffle 'only some threads reach the shuffle .* lane 16'
    finds 1 host_pointer 'reads host memory'
    finds 1 device_pointer 'host code touches .* device memory'
    finds 1 direction 'cudaMemcpyDeviceToHost, but its destination is device memory'
    finds 1 large_block 'refuses to launch copy .* blocks of 64 by 32'
    finds 1 plain_launch 'traps'
    says cudaLaunchCooperativeKernel
    finds 1 asserts 'thread 77 of block 0 fails assert'
    finds 2 tensor_cores '^SKIP: the simulator lacks tensor cores'
    finds 2 textures '^SKIP: the simulator lacks textures and surfaces \(cudaCreateTextureObject\)'
}

# The names go through a shell inside nvcc, and through the line markers of C.
test_a_program_keeps_its_files_its_arguments_and_its_status() {
    needs_nvcc
    mkdir 'lab $(3)'
    echo 'int status_for(const char *word);' >'lab $(3)/status.h'
    echo 'int status_for(const char *word) { return word[1] - 48; }' >status.cpp
    printf '%s\n' '#include "status.h"' '#include <cstdio>' '__global__ void k(int *x) { x[threadIdx.x] = 1; }' \
        'int main(int, char **argv) { int *x; float ms; cudaEvent_t e; cudaMalloc(&x, 8); cudaEventCreate(&e);' \
        'k<<<1, status_for(argv[1])>>>(x); cudaEventRecord(e); cudaEventElapsedTime(&ms, e, e);' \
        'printf("took %f\n", ms); return status_for(argv[2]); }' | as_windows_saves /dev/stdin >'lab $(3)/my "hw".cu'
    exits 7 isalab simulate 'lab $(3)/my "hw".cu' status.cpp -- -2 -7
    says "took nan"
    exits 1 isalab simulate 'lab $(3)/my "hw".cu' status.cpp -3 -0
    matches 'thread 2 of block 0 writes element 2 .* at my _hw_.cu:3'
    exits 2 isalab simulate nothing.cu
    says "nothing.cu"
    exits 2 isalab simulate
    says "name a .cu file"
}
