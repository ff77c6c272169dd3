# Completion for racetrack. It reads commands and flags from the help, so it cannot fall behind.
# shellcheck shell=bash

_racetrack() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} choices='' path
    local help=(--help-all)
    ((COMP_CWORD == 1)) || help=("${COMP_WORDS[1]}" --help-all)

    if [[ $word == -* ]]; then
        choices=$("$program" "${help[@]}" 2>/dev/null | sed -nE 's/^  (-.,)?(--[a-z-]+).*/\2/p')
    elif ((COMP_CWORD == 1)); then
        choices=$("$program" --help 2>/dev/null | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')
    elif ((COMP_CWORD == 2)) && [[ -z $(compgen -f -- "$word") ]]; then
        # The bundled tracks, where no file of the user's own fits.
        path=$(readlink -f "$(command -v "$program")")
        for path in "${path%/*}"/../share/racetrack/tracks/*.{track,json,csv}; do
            [[ -f $path ]] && choices+=" ${path##*/}"
        done
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _racetrack racetrack
