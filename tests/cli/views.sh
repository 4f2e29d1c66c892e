# shellcheck shell=bash
# The workloads ndcopy and fusion: their faults, their shapes and their threads.

test_each_mistake_is_named_with_its_shape() {
    exits 1 planted check --variant 'view_*'
    matches '^FAIL ndcopy f32 view_fills_padding: .*wrote to dst\[[0-9]+\], which is padding.*shape [0-9]+x'
    matches '^FAIL ndcopy f32 view_ignores_index: .*should have those of src\[.*\(gather, shape '
    matches '^FAIL ndcopy f32 view_misses_a_mask: .*dst\(0, 0, 0, 0, 0\) was never written \(strided, shape .*:0x[0-9]+x0x0x'
    matches '^FAIL fusion f32 view_adds_x3: at n = 1, y3\(0\) is .*, expected .*\(reads_flat, shape 1\)'
    says "PASS fusion f32 view_contracts"
}

test_the_printed_command_repeats_a_fault() {
    exits 1 planted check --variant view_misses_a_mask
    exits 1 sh -c "$(printed reproduce)"
    matches 'extents:src_stride:dst_stride = .*:0x'
    says "rcx = shape = an address"
    exits 0 planted check --variant view_misses_a_mask --shape 300x200:1x304:1x300
    exits 1 planted run --variant view_fills_padding --case interior2d --shape 300x200 --lenient --runs 1 --out r
    says "FAIL view_fills_padding: wrote to dst[300], which is padding"
}

test_every_kernel_is_right_on_all_cores() {
    exits 0 isalab run --workload ndcopy,fusion --case '*[25]d,*_flat,broadcast,transpose,gather,strided' \
        --threads 1,all --sizes 1,1003,2^21+9 --runs 1 --out r
    equal "$(values_of r/samples.csv status variant=c)/$(values_of r/samples.csv case variant=c | wc -w)" ok/13
    equal "$(values_of r/samples.csv n case=dense5d)" "7500 2092500"
    equal "$(values_of r/samples.csv case variant=memcpy status=skip threads=1 n=992)" "gather strided transpose"
    equal "$(values_of r/samples.csv params)" ""
}

test_a_shape_goes_to_the_cases_that_can_take_it() {
    local run=(run --variant c --runs 1)
    exits 0 isalab "${run[@]}" --shape '(30, 2^4, 7)' --out a
    equal "$(values_of a/samples.csv case)" "broadcast dense5d gather interior5d reads_5d reverse5d writes_5d"
    equal "$(values_of a/samples.csv params)/$(values_of a/samples.csv n)" shape=30x16x7/3360
    exits 2 isalab "${run[@]}" --shape 30x7x16 --out a --resume
    says "was 'the shape 30x16x7'"
    exits 0 isalab "${run[@]}" --workload ndcopy --shape 300x200:0x1:1x304 --out b
    equal "$(values_of b/samples.csv case)/$(values_of b/samples.csv bytes)" strided/480000
    exits 0 isalab study b
    matches '^\| c \(shape=300x200:0x1:1x304\) +\| +[0-9]' b/docs/studies/ndcopy.md
}

test_the_tuned_kernel_is_right_on_random_views_on_all_cores() {
    exits 0 isalab run --case 'to_*,thin,small_blocks,permuted' --variant avx2_tuned --threads all --sizes 2162160 \
        --runs 1 --out r
    equal "$(values_of r/samples.csv case status=ok n=2162160)" "permuted small_blocks thin to_pixels to_planes"
}

test_a_permutation_goes_to_the_random_cases_of_its_kind() {
    exits 0 isalab run --workload ndcopy --variant c --runs 1 --shape 3x500:500x1:1x3 --out r
    equal "$(values_of r/samples.csv case)" "strided thin to_pixels"
}

test_one_row_or_one_column_of_2_to_the_28() {
    for shape in 1x2^28 2^28x1; do
        exits 0 isalab run --case transpose --variant avx2_tuned --threads all --shape $shape --runs 1 --out $shape
        ! grep -q SKIP output || skip "$(grep SKIP output)"
        equal "$(values_of $shape/samples.csv n status=ok)" 268435456
    done
}

refuses() {
    exits 2 isalab run --out r "${@:2}"
    says "$1"
    [ ! -e r ] || fail "a folder was made"
}

test_a_bad_shape_exits_2_with_the_cause() {
    refuses "--shape '300x': '' is no extent" --shape 300x
    refuses "'-3' is no extent" --shape -3x4
    refuses "'2.5' is no extent" --shape 2.5x4
    refuses "it has both x and commas" --shape 1,500x2,500
    refuses "'000' begins with 0" --shape 1,000
    refuses "more than 5 extents" --shape 1x2x3x4x5x6
    refuses "it overflows: that is more than 2^40 elements" --shape 2^32x2^32
    refuses "'99999999999999999999' is no extent" --shape 99999999999999999999
    refuses "it overflows: its strides reach past" --shape 2^30x2:2^40x1:1x2^30
    refuses "expected EXTENTS or EXTENTS:SRC_STRIDES:DST_STRIDES" --shape 3x4:1x3
    refuses "src's strides do not match the extents" --shape 3x4:1:1x3
    refuses "dst overlaps itself: its stride 2 must be at least 3" --shape 3x4:1x3:1x2
    refuses "dst overlaps itself: its stride 0" --shape 3x4:1x3:0x3
    refuses "does not match: ndcopy transpose has rank 2, not 3" --case transpose,gather --shape 3x4x5
    refuses "ndcopy transpose makes its own strides" --case transpose --shape 3x4:4x1:1x3
    refuses "ndcopy strided needs strides" --case strided --shape 3x4
    refuses "ndcopy to_planes needs the strides of two dense arrays" --case to_planes --shape 3x500:500x1:1x3
    refuses "ndcopy permuted needs the strides of two dense arrays" --case permuted --shape 3x5x7:1x4x20:1x3x15
    refuses "which an extent of 8589934592 overflows" --case gather --shape 2^33
    refuses "scan inclusive has plain arrays" --workload scan --shape 3x4
    refuses "nothing to time" --shape 0x4
    refuses "give one of them" --shape 3x4 --sizes 12
    exits 2 isalab check --shape 3x4 --call 13
    says "does not match --shape, which has 12 elements"
}

test_a_shape_too_large_for_memory_is_skipped() {
    exits 0 isalab run --case strided --variant c --shape 2x2:1x2^39:1x2 --runs 1 --out r
    says "SKIP: needs 2 TiB of memory"
}

test_a_view_makes_every_trip_but_the_streamed_one() {
    needs_stand_in
    exits 0 stand_in run --workload ndcopy --case interior2d,gather,broadcast --variant card_view \
        --memory device,pageable,pinned,streamed,mapped --shape 700x900 --runs 1 --out r
    equal "$(values_of r/samples.csv memory status=ok)" "device mapped pageable pinned"
    says "SKIP: it cannot be streamed, because a slice"
    exits 0 stand_in run --case dense2d --variant card_view --memory pinned --sizes 900 --runs 1 --out trips
    exits 0 isalab study trips
}
