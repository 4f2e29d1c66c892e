# Usage: awk -v bad='LINE LINE ...' [-v all=1] -f prune.awk SOURCE
# Prints C or CUDA source without its main, and without each top-level declaration that has an error on one of
# those lines. A function with an array among its parameters may be the kernel, and stays unless `all` is set.
# Every line keeps its number.

function is_spare(line) {
    if (head ~ /(^|[^[:alnum:]_])(w?main|_tmain|WinMain)[[:space:]]*\(/)
        return 1
    if (!all && has_body && head ~ /\(.*[*[]/)
        return 0
    for (line = first; line <= NR; line++)
        if (index(" " bad " ", " " line " "))
            return 1
    return 0
}

function finish() {
    printf "%s", is_spare() ? blank : whole
    whole = blank = head = ""
    first = has_body = 0
}

# `head` is a declaration's code before its first brace. The braces of a namespace or of extern "C" hold other
# declarations, and so count as one that has ended.
function take_code(c) {
    if (!first && c !~ /[[:space:]]/)
        first = NR
    if (c == "{" && !depth && head ~ /^[[:space:]]*(namespace[^(=]*|extern[[:space:]]*)$/ || c == "}" && !depth) {
        blank = whole
        finish()
    } else if (c == "{") {
        has_body = has_body || (!depth && head ~ /\)[[:space:]]*$/)
        depth++
    } else if (c == "}" && --depth == 0 && has_body || c == ";" && !depth) {
        finish()
    } else if (!depth) {
        head = head c
    }
}

is_continued || (!in_comment && /^[[:space:]]*#/) {
    is_continued = /\\\r?$/
    whole = whole $0 "\n"
    blank = blank $0 "\n"
    next
}

{
    quote = ""
    for (i = 1; i <= length($0); i++) {
        c = substr($0, i, 1)
        pair = substr($0, i, 2)
        if (!in_comment && !quote && pair == "//") {
            whole = whole substr($0, i)
            break
        }
        is_pair = in_comment ? pair == "*/" : quote ? c == "\\" : pair == "/*"
        whole = whole (is_pair ? pair : c)
        if (is_pair) {
            in_comment = !in_comment && !quote
            i++
        } else if (quote) {
            quote = c == quote ? "" : quote
        } else if (!in_comment && (c == "\"" || c == "'")) {
            quote = c
        } else if (!in_comment) {
            take_code(c)
        }
    }
    whole = whole "\n"
    blank = blank "\n"
    head = head " "
}

END { printf "%s", whole }
