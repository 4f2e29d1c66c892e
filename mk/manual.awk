# Turns `isalab --help` into the man page, so that the two cannot differ.
#
# The first line is the summary. A line at the margin is a heading, up to a colon, comma or semicolon. An
# indented one is an entry, whose description follows its last run of spaces, and may go on in deeper lines.

function escaped(line) {
    gsub(/\\/, "\\\\e", line)
    gsub(/-/, "\\\\-", line)
    gsub(/'/, "\\\\(aq", line)
    gsub(/\^/, "\\\\(ha", line)
    return "\\&" line
}

NR == 1 {
    print ".TH ISALAB 1 \"\" \"" version "\" \"User Commands\"\n.nh\n.ad l"
    print ".SH NAME\nisalab \\- check and time the same kernels on a CPU and a GPU"
    print ".SH SYNOPSIS\n.B isalab\n.I command\n.RI [ flags ]\n.SH DESCRIPTION\n" escaped($0)
    next
}
/^$/ { next }
/^[^ ]/ {
    heading = $0
    sub(/[:,;].*/, "", heading)
    print ".SH " toupper(heading)
    if (heading != $0)
        print escaped($0)
    next
}
/^   / {
    sub(/^ +/, "")
    print escaped($0)
    next
}
{
    sub(/^ +/, "")
    if (match($0, /^.*  [^- ]/))
        print ".TP\n.B " escaped(substr($0, 1, RLENGTH - 1)) "\n" escaped(substr($0, RLENGTH))
    else
        print ".PP\n.B " escaped($0)
}
END { print ".SH SEE ALSO\nThe manual is installed as share/doc/isalab/README.md, under the same prefix as this page." }
