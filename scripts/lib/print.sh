# shellcheck shell=bash
# Prints untrusted names and files, sanitized so that they cannot control the terminal.

# print_line TEXT: prints TEXT as one sanitized line.
print_line() {
    local text=${1//$'\n'/?}
    if [[ $text == *[^[:print:]]* ]]; then
        text=$(printf '%s\n' "$text" | sanitize_control_characters) || return
    fi
    printf '%s\n' "$text" 2>/dev/null # On a closed pipe, as after `| head`, it fails silently.
}

# print_file_excerpt TITLE PATH: prints nothing for an empty file. It keeps both ends of a long file
# or line, since Java names an error first, and Python last.
print_file_excerpt() {
    local title=$1 path=$2
    [[ -s $path ]] || return 0
    print_line "  $title:"
    print_head_and_tail "$path" |
        tr '\0' '?' | # The awk of macOS would end a line at a NUL byte.
        strip_trailing_cr |
        format_excerpt |
        sanitize_control_characters
}

# Copies stdin to stdout with ? for each control character except a tab or a newline. Letters of any
# script are preserved. So is invalid UTF-8, for which a terminal shows a replacement character.
sanitize_control_characters() {
    local ascii_control=$'[^[:print:]\t\x80-\xff]'
    local unicode_control=$'\xc2[\x80-\x9f]'
    sed -E "s/$ascii_control|$unicode_control/?/g"
}

# Copies stdin to stdout as printable ASCII, so that every difference shows. A tab becomes ^I.
escape_nonprintable() {
    sed -e "s/$UTF8_BOM/<byte order mark>/g" -e "s/$NO_BREAK_SPACE/<no-break space>/g" | cat -vt
}

# Copies stdin to stdout without the CR of each CRLF line end.
strip_trailing_cr() {
    sed $'s/\r$//'
}

# print_head_and_tail PATH: omits the middle of a large file, so that awk never reads a line of many
# megabytes. Both cuts may be inside lines, so each is marked, with a separate line between them.
print_head_and_tail() {
    local path=$1
    local byte_count bytes_per_end=30000
    byte_count=$(wc -c <"$path") || return
    if ((byte_count <= 2 * bytes_per_end)); then
        cat <"$path"
    else
        head -c "$bytes_per_end" <"$path"
        printf '...\n...\n...'
        tail -c "$bytes_per_end" <"$path"
    fi
}

# Indents stdin, keeping 10 lines at each end of it, and 150 bytes at each end of a line.
format_excerpt() {
    awk -v lines=10 -v bytes=150 '
        {
            text[NR] = $0
            if (length($0) > 2 * bytes + length("..."))
                text[NR] = substr($0, 1, bytes) "..." substr($0, length($0) - bytes + 1)
        }
        END {
            if (NR > 2 * lines + 1)
                text[lines + 1] = "..."
            for (i = 1; i <= NR; i++)
                if (i <= lines + 1 || i > NR - lines)
                    print "    " text[i]
        }'
}
