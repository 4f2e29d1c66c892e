# Runs `isalab check --call` up to the kernel's first instruction:
#     gdb -x build/kit/kernel.gdb --args build/isalab check --variant avx2 --workload dot --type i32 --call 9
set backtrace limit 6
break isalab_before_call
run
delete
if !$_isvoid($rip)
    set disassembly-flavor intel
end
tbreak **(void **)&isalab_entry
continue
display/i $pc
echo The kernel is about to start. Try stepi, info registers, and continue.\n
