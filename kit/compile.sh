# shellcheck shell=sh disable=SC2046,SC2086,SC2154
# The part of kit/compile-file that compiles C, C++, CUDA and GNU assembly, from `source` to kernel.o.

# What Visual Studio has built in. Conventions mean nothing in 64-bit code there either.
WINDOWS_WORDS='-D__cdecl= -D__stdcall= -D__fastcall= -D__vectorcall= -D__declspec(x)= -D__forceinline=inline'
WINDOWS_WORDS="$WINDOWS_WORDS -D__int8=char -D__int16=short -D__int32=int"
# These were warnings before gcc 14 and clang 16, and a verdict should not depend on the compiler's age.
OLD_WARNINGS='-Wno-error=incompatible-pointer-types -Wno-error=int-conversion -Wno-error=implicit-int'
OLD_WARNINGS="$OLD_WARNINGS -Wno-error=implicit-function-declaration -Wno-return-mismatch -Wno-unknown-warning-option"

# The source as a file of this name, whose lines still go by the user's name for it.
copy_source() {
    printf '#line 1 "%s"\n' "$(printf '%s' "$NAME" | tr '\\"' __)" >"$1"
    LC_ALL=C sed '1s/^\xEF\xBB\xBF//' source >>"$1"
}

# From where the user is, so that the compiler can quote the lines that it complains of.
with_cc() (
    case $NAME in [-@]*) input=./$NAME ;; *) input=$NAME ;; esac
    if [ ! -L source ]; then
        input=$work/changed/${NAME##*/}
        mkdir -p changed && copy_source "$input"
    fi
    for folder in $(kit_folders asm) $(kit_folders c); do
        set -- "$@" -I"$work/$folder"
    done
    [ -z "$coursework" ] || set -- "$@" $WINDOWS_WORDS '-D__int64=long long' -idirafter "$kit/windows"
    cd here || exit
    LC_ALL=C $CC "$@" $defines -iquote "$work/beside" -iquote "$work/$found" -idirafter "$work/$found" -I"$work/generated" \
        -I"$kit/include" -c "$input" -o "$work/${output:-kernel.o}"
)

# nvcc passes file names through a shell, and writes them into its output unescaped. So it gets a copy.
with_nvcc() {
    copy_source kernel.cu
    [ -z "$coursework" ] || printf '\n\n#include "kit/launch.cuh"\n' >>kernel.cu
    ! grep -q __CUDA_ARCH_FEAT_SM90_ALL source || CUDA_FLAGS=$(echo "$CUDA_FLAGS" | sed 's/compute_90,code=sm_90/compute_90a,code=sm_90a/')
    set -- $CUDA_FLAGS $USERS_CUDA_FLAGS $defines --keep \
        -Xcompiler -fPIC,-g,-ffunction-sections,-idirafterkit/windows,-iquote$found,-idirafter$found \
        -Ibeside -Igenerated -Ikit/include $(kit_folders cuda | sed 's/^/-I/') -c kernel.cu
    # Code for a newer GPU need not compile for the simulator's.
    case $SIMULATOR_CUDA_FLAGS in
    *gencode*) if TMPDIR=. $NVCC $SIMULATOR_CUDA_FLAGS "$@" >first 2>&1; then cat first; else TMPDIR=. $NVCC "$@"; fi ;;
    *) TMPDIR=. $NVCC $SIMULATOR_CUDA_FLAGS "$@" ;;
    esac
}

# without_missing_headers COMMAND...: a course's helper_cuda.h or wb.h is seldom handed in, and most often only `main`
# needs it. For coursework, an empty file takes the place of each header that is not found.
without_missing_headers() {
    until "$@" >attempt 2>&1; do
        header=$(sed -n 's/.*fatal error: \(.*\): No such file or directory$/\1/p' attempt | head -n 1)
        stand_in=$(realpath -m --relative-to=. -- "$found/$header")
        if [ -z "$coursework" ] || [ -z "$header" ] || [ "${stand_in%%/*}" != found ] || [ -e "$stand_in" ]; then
            note=${missing:+ (not found, and left out:$missing)} awk '/: error/ && !n++ { $0 = $0 ENVIRON["note"] } 1' attempt
            return 1
        fi
        mkdir -p "$found" "${stand_in%/*}" && : >"$stand_in" || return
        missing="$missing $header"
    done
    [ -z "$missing" ] || echo "$NAME: warning: not found, and left out:$missing"
    cat attempt
}

# Replaces `source`, which is at first a link to the user's file, with standard input.
change_source() { cat >source.new && mv source.new source; }

# Those of the file itself: "hw.c:12:5: error" from gcc and clang, and "hw.cu(12): error" from nvcc.
lines_with_errors() {
    name=$(basename -- "$NAME" | tr '\\"' __) awk '
        match($0, /(:[0-9]+:[0-9]+|\([0-9]+\)): error/) {
            at = RSTART - length(ENVIRON["name"])
            if (substr($0, at, RSTART - at) == ENVIRON["name"])
                printf "%d ", substr($0, RSTART + 1)
        }' messages
}

prune() { LC_ALL=C sed '1s/^\xEF\xBB\xBF//' source | LC_ALL=C awk -v bad="$1" -v all="${2:-}" -f kit/prune.awk | change_source; }

# compile COMMAND...: coursework gets further tries, without the code that does not compile here. Functions that could
# be kernels go last, and leave their errors in `lost`. If no try works, the messages are in `reported`: those from
# after `main` was left out, or later ones whose first error was among them.
compile() {
    for try in 1 2 3 4 5 6; do
        "$@" >messages 2>&1 && cat messages && return
        errors=$(lines_with_errors)
        if [ $try -le 2 ]; then
            own_errors=$errors
            cp messages reported
        elif [ ! -f lost ]; then
            case " $own_errors" in *" ${errors%% *} "*) cp messages reported ;; esac
        fi
        [ -n "$coursework" ] || break
        before=$(cksum <source)
        if [ $try -eq 1 ]; then
            prune ''
        elif grep -qE 'target specific option mismatch|requires target feature' messages && [ -z "${LOADED_CFLAGS:-}$wider" ] &&
            [ "$TARGET" = x86_64 ]; then
            wider='-mfma -mavx2 -mavx512f -mavx512vl -mavx512dq -mavx512bw' # its first such instruction skips it
        elif prune "$errors" && [ "$before" = "$(cksum <source)" ]; then
            cp reported lost
            prune "$errors" all
            [ "$before" != "$(cksum <source)" ] || break
        fi
    done
    cat reported
    exit 1
}

# Uses the compiler's flags in `flags`.
with_flags() { with_cc $flags $wider -fPIC "$@"; }

# Static functions that nothing uses, once `main` is gone, may be kernels. They get a list of their addresses, without
# which none would be compiled.
keep_static_functions() {
    grep -qE 'static([^;={]*\(|[^;={(]*$)' source || return 0
    prune ''
    names=$(with_flags -Wunused-function 2>&1 | sed -n "s/^[^']*warning: [^']*'\([[:alnum:]_]*\)'.*-Wunused-function.*/\1/p")
    [ -n "$names" ] || return 0
    echo "$names" >kept
    { cat source && printf '\nvoid *const isalab_kept[] = {%s};\n' "$(paste -sd, kept)"; } | change_source
    with_flags -w
    objcopy --globalize-symbols=kept kernel.o
}

# declare_in FILE NAMES COMPILER...: makes declared.o from a preprocessed source, if it can.
declare_in() {
    awk -v names="$2" -f kit/declare.awk "$1" >declaring
    shift 2
    "$@" -w -g -c declaring -o declared.o 2>/dev/null || true
}

# declare_wanted LANGUAGE [FLAG...]: the same from the source, with the compiler's flags in `flags`.
declare_wanted() {
    language=$1 output=preprocessed
    shift
    ! with_flags -w -E "$@" 2>/dev/null ||
        declare_in preprocessed "$WANTED" $CC $COURSEWORK_FLAGS $EMULATED_FLAGS $OLD_WARNINGS -x "$language"
}

# A header that lacks its own includes is given the usual ones.
compile_header() {
    case $NAME in *.h | *.H) language=c ;; *) language=c++ ;; esac
    flags="-x $language"
    declare_wanted $language -include stddef.h -include stdint.h -include stdbool.h
    $CC -c -x c /dev/null -o kernel.o
}

# nvcc numbers the parameters of a kernel in its object, but the C++ that it makes for the host has their names.
compile_cuda() {
    [ -n "$NVCC" ] || { echo "error: this isalab was built without CUDA; make nvcc fetches the compiler, and builds it again" && exit 1; }
    compile without_missing_headers with_nvcc
    link=$CUDA_LIBRARIES
    [ -n "$coursework" ] || return 0
    # A function that calls one of NVIDIA's libraries need not keep the file's kernels from loading.
    ! nm -u kernel.o | grep -qE ' cu(blas|fft|rand|sparse)[A-Z]' || link="$link -Wl,-z,lazy"
    link="$link -Wl,--wrap=cudaLaunchKernel,--wrap=cudaLaunchCooperativeKernel,--wrap=__cudaLaunchKernel,--wrap=cudaLaunchKernelExC"
    for_the_host=$(find . -maxdepth 1 -name 'kernel.*cudafe1.cpp' | head -n 1) # with several architectures, the name has one
    kernels=$(sed -n 's/^.*[ :]\([A-Za-z][A-Za-z0-9_]*\)( *[^(]*__cuda_0.*/\1/p' "${for_the_host%.cpp}.stub.c" | xargs)
    declare_in "$for_the_host" "$kernels" $NVCC -std=c++17 -x c++
}

# compile_c c|c++
compile_c() {
    case $NAME in *_O0.c) level=$LEVEL_O0 ;; *_O2.c) level=$LEVEL_O2 ;; *_O3.c) level=$LEVEL_O3 ;; *) level=-O2 ;; esac
    if [ -n "${LOADED_CC:-}$TOOLS" ]; then
        case $($CC --version) in
        *clang*)
            C_FLAGS=$(echo "$C_FLAGS" | sed 's/-fno-tree-loop-distribute-patterns//')
            REMARKS_TO='-foptimization-record-passes=loop-vectorize -foptimization-record-file='
            ;;
        *'Free Software'*) REMARKS_TO=-fopt-info-vec-missed= ;;
        *) REMARKS_TO= ;;
        esac
    fi
    [ -z "${GRADED:-}" ] || REMARKS_TO= # no student's kernel is explained
    C_FLAGS="$C_FLAGS $EMULATED_FLAGS"
    [ "$1" = c ] || C_FLAGS=$(echo "$C_FLAGS" | sed 's/-std=[^ ]*/-std=gnu++17/')
    [ "$1" = c ] || link=-lstdc++
    [ "$1" != c ] || [ -z "$coursework" ] || C_FLAGS="$C_FLAGS $OLD_WARNINGS"
    own_flags=${LOADED_CFLAGS:-$level ${coursework:+$COURSEWORK_FLAGS}}
    ! grep -qE '^[[:space:]]*#.*(pragma[[:space:]]+omp|<omp\.h>)' source || own_flags="-fopenmp $own_flags"
    flags="$C_FLAGS $own_flags -x $1"
    link="$link $own_flags"
    compile with_flags ${REMARKS_TO:+$REMARKS_TO"$work/remarks"}
    [ -z "$coursework" ] || [ "$1" != c ] || [ -f lost ] || keep_static_functions
    [ ! -s remarks ] || kit/keep-remarks remarks kernel.o "$(objcopy_program)"
    [ -z "${WANTED:-}" ] || declare_wanted "$1"
}

wider=
missing=
output=
