# Usage: awk -v names='NAME NAME ...' -f declare.awk PREPROCESSED
# Prints the source with a macro before the first declaration of each of those functions, outside the system's headers.
# The macro adds a definition with the same parameters. harness/load/prototypes.c says why, and reads it.

BEGIN {
    count = split(names, wanted)
}

/^# [0-9]+ "/ {
    is_system = $0 ~ /" (. )?3|"\/usr\/|\/targets\//
}

!is_system && !/^#/ && !/(^|[^[:alnum:]_])(return|else)[^[:alnum:]_]/ {
    for (i = 1; i <= count; i++) {
        name = wanted[i]
        if (name in is_done || $0 !~ "(^|[;{]|\\)\\))[^=(]*[[:alnum:]_][[:space:]*]+" name "[[:space:]]*\\(")
            continue
        is_done[name] = 1
        print "#pragma push_macro(\"" name "\")"
        print "#define " name "(...) " name "(__VA_ARGS__); _Pragma(\"pop_macro(\\\"" name "\\\")\") \\"
        print "    void isalab_names_" name "(__VA_ARGS__) {} __typeof__(" name ") *isalab_type_" name
    }
}

# The code that nvcc adds to launch the kernels is not needed.
!/^#include ".*stub\.c"/
