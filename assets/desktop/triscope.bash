# Bash completion for triscope. Subcommands and options are read from --help, so they cannot drift.
_triscope() {
    local program=$1 word=$2 previous=$3 choices='' subcommands subcommand=()
    subcommands=$("$program" --help | sed -nE '/^subcommands:/I,$s/^  ([a-z]+) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
        subcommand=("${COMP_WORDS[1]}")
    fi

    if [[ $word == -* ]]; then
        choices=$("$program" "${subcommand[@]}" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u)
    elif [[ $previous == --lesson ]]; then
        choices=$("$program" lessons)
    elif [[ $previous == --* ]]; then
        choices=$("$program" "${subcommand[@]}" --help |
            awk -v option="$previous" '$1 == option && split($2, parts, /[{}]/) > 1 { print parts[2] }' | tr , ' ')
    elif ((COMP_CWORD == 1)); then
        choices=$subcommands
        compopt -o plusdirs 2>/dev/null
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _triscope triscope
