# shellcheck shell=sh disable=SC2034,SC2154
# Sets up the tools for the instruction set that TARGET names: this machine's own, or a cross compiler and its binutils.
# It is read by the other scripts, which have set `kit`.
# shellcheck source=/dev/null
. "$kit/toolchain"
TARGET=${TARGET:-$ISA}
export TOOLS=
if [ "$TARGET" != "$ISA" ]; then
    TOOLS=$TARGET-linux-gnu-
    CC=${TOOLS}gcc
    COURSEWORK_FLAGS=
fi
CC=${LOADED_CC:-$CC}
# shellcheck source=/dev/null
. "$kit/isa/$TARGET/toolchain"
if [ -n "$TOOLS" ] && [ "$CC" != "${TOOLS}gcc" ] && $CC --version | grep -q clang; then
    CC="$CC --target=$TARGET-linux-gnu"
fi
[ -n "$TOOLS" ] || EMULATED_FLAGS='' ASSEMBLY_FLAGS=''

objdump() { command "${TOOLS}objdump" "$@"; }
objcopy_program() { if [ -n "$TOOLS" ]; then echo "${TOOLS}objcopy"; else $CC -print-prog-name=objcopy; fi; }
objcopy() { command "${OBJCOPY:=$(objcopy_program)}" "$@"; }
