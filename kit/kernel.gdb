# Runs `isalab check --call` up to the kernel's first instruction:
#     gdb -x build/kit/kernel.gdb --args build/isalab check --variant avx2 --workload dot --type i32 --call 9
# A loaded kernel runs in a process of its own, which gdb then follows. With --isa, use gdb-multiarch.
set backtrace limit 6
set print inferior-events off
set environment ISALAB_UNDER_GDB 1
break *isalab_before_call
break *isalab_before_runner
break *isalab_emulator_waits
run

set $is_emulated = $pc == &isalab_emulator_waits
if $pc == &isalab_before_runner
    delete
    break isalab_before_call
    set follow-fork-mode child
    continue
end

if $is_emulated
    eval "set $socket = \"%s\"", isalab_emulated_paths[0]
    eval "set $root = \"%s\"", isalab_emulated_paths[1]
    eval "set $program = \"%s\"", isalab_emulated_paths[2]
    delete
    detach
    eval "add-inferior -no-connection -exec %s", $program
    inferior 2
    remove-inferiors 1
    set sysroot /
    eval "set solib-search-path %s/lib", $root
    eval "target remote %s", $socket
    break isalab_before_call
    continue
end

delete
if !$_isvoid($rip)
    set disassembly-flavor intel
end
tbreak **(void **)&isalab_entry
continue
display/i $pc
echo The kernel is about to start. Try stepi, info registers, and continue.\n
