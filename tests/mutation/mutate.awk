# Usage: awk -v name=FUNCTION -v long=LENGTH -f mutate.awk EXAMPLE
# Writes mutant_N.c for each way in which one rule changes one line of the reference, or of a function before it.
# For each it prints the file, the kind of mistake and the changed line, with tabs between them.
# `long` is the length from which a path for long arrays goes wrong.

function mutant(kind, line,    file, k) {
    file = "mutant_" ++mutants ".c"
    print "#include \"narrow.h\"" >file
    for (k = 1; k <= lines; k++)
        print(k == at ? line : source[k]) >file
    close(file)
    sub(/^ */, "", line)
    print file "\t" kind "\t" line
}

# One mutant for each match. An & in the replacement stands for the match.
function replace_each(kind, pattern, replacement,    before, rest, found) {
    for (rest = source[at]; match(rest, pattern); rest = substr(rest, end + 1)) {
        end = RSTART + RLENGTH - 1
        found = substr(rest, RSTART, RLENGTH)
        before = substr(source[at], 1, length(source[at]) - length(rest) + RSTART - 1)
        sub(/.*/, replacement, found)
        mutant(kind, before found substr(rest, end + 1))
    }
}

# The line is "for (TYPE v = first; v < bound; v++)", perhaps with a brace.
function mutate_loop(    parts, v, bound, start, rest, brace) {
    split(source[at], parts, "; ")
    v = parts[3]
    sub(/\+\+.*/, "", v)
    bound = "(" substr(parts[2], length(v " < ") + 1) ")"
    start = parts[1] "; " v
    rest = "; " v "++)"
    brace = source[at] ~ /\{$/ ? " {" : ""
    mutant("bounds", start " <= " bound rest brace)
    mutant("bounds", start " + 1 < " bound rest brace)
    mutant("initial", parts[1] " + 1; " parts[2] rest brace)
    mutant("tail", start " < " bound " / 32 * 32" rest brace)
    mutant("lane", start " < " bound rest " if (" v " % 16 != 13)" brace)
    if (bound !~ /[a-z]/)
        return
    mutant("tail", start " < " bound " - (" bound " % 8 == 7)" rest brace)
    mutant("long", start " < " bound " - (" bound " > " long ")" rest brace)
    mutant("long", start " < " bound rest " if (" bound " < " long " || " v " % 8 != 5)" brace)
}

function mutate_statement(    line) {
    replace_each("comparison", " < ", " <= ")
    replace_each("comparison", " > ", " >= ")
    replace_each("comparison", " != ", " > ")
    replace_each("initial", " = (0|x\\[0\\])", "& * 0 + 1")
    replace_each("initial", "INFINITY", "1e30f")
    replace_each("narrow", "(int64_t|long long) ", "int32_t ")
    replace_each("narrow", "(size_t|unsigned) ", "uint16_t ")
    replace_each("constant", " [1-9][0-9]*", "& - 1")
    line = source[at]
    if (line ~ /^ *[a-z][^ ]*( \+ [^=]*)? [+]?= .*;$/ && sub(/= /, "= NARROW(", line) && sub(/;$/, ");", line))
        mutant("narrow", line)
}

/^(#pragma|\/\*| \*)/ || is_done { next }
{ source[++lines] = $0; is_body[lines] = depth > 0 }
/^[a-z].*\(/ { is_function = 1; is_reference = $0 ~ " " name "\\(" }
/\{$/ && is_function { depth = 1 }
/^}/ { depth = is_function = 0; is_done = is_reference }

END {
    for (at = 1; at <= lines; at++)
        if (is_body[at] && source[at] ~ /^ *for \(/)
            mutate_loop()
        else if (is_body[at])
            mutate_statement()
}
