#!/usr/bin/env bash
# Usage: docs_test.sh PROGRAM [PAGE...]. Runs the examples of these pages, or those of the whole
# manual and of each --help. docs/contributing.md tells how an example is written.
set -euo pipefail
program=$(readlink -f "$1")
shift
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
root=$PWD
scratch=$(mktemp -d "${TMPDIR:-/tmp}/racetrack test XXXXXX")
trap 'rm -rf "$scratch"' EXIT
failures=0 blocks=0 outputs=0

fail() {
    echo "FAILED $*"
    failures=$((failures + 1))
}

# Makes a fresh $folder that looks like the checkout.
new_folder() {
    folder=$(mktemp -d "$scratch/XXXXXX")
    mkdir "$folder"/{build,tools}
    ln -s "$root"/{docs,tests,tracks} "$folder"
    ln -s "$program" "$folder/build/racetrack"
    ln -s "$program" "$folder/tools/run"
}

# try PLACE SCRIPT [EXIT_CODE], in $folder
try() {
    local path=$folder/build:$PATH code=0
    # A newcomer's clone has no racetrack on the PATH.
    [[ $1 == README.md:* || $1 == docs/guides/* ]] && path=$PATH
    (cd "$folder" && PATH=$path timeout 600 bash -euo pipefail -c "$2") \
        </dev/null >"$scratch/log" 2>&1 || code=$?
    ((code == ${3:-0})) && return
    fail "$1: exit $code. A block that cannot run in a test is fenced as bash, not sh."
    tail -n 15 "$scratch/log"
}

# A column's width may depend on a timing, so white space only separates words.
words() { tr -s '[:space:]' ' ' | sed -E 's/^ | $//g; s/ ?… ?/…/g'; }

# compare PLACE SHOWN, with what the last script printed
compare() {
    local pattern
    pattern=$(words <<<"$2" | sed -E 's/[][\\.*^$+?(){}|]/\\&/g; s/…/.*/g')
    outputs=$((outputs + 1))
    [[ $(words <"$scratch/log") =~ ^$pattern$ ]] && return
    fail "$1: the real output differs:"
    head -n 80 "$scratch/log"
}

# try_page PAGE
try_page() {
    local line number=0 first=0 fence body
    new_folder
    : >"$scratch/log"
    while IFS= read -r line; do
        number=$((number + 1))
        if [[ $line != '```'* ]]; then
            body+=$line$'\n'
        elif ((!first)); then
            first=$number fence=${line#'```'} body=
        else
            if [[ $fence =~ ^sh( exit=([0-9]+))?$ ]]; then
                try "$1:$first" "$body" "${BASH_REMATCH[2]:-0}"
                blocks=$((blocks + 1))
            elif [[ $fence == text ]]; then
                compare "$1:$first" "$body"
            fi
            first=0
        fi
    done <"$1"
}

# expect_failures COUNT FENCE SCRIPT SHOWN: this test must be able to fail.
expect_failures() {
    printf '%s\n' '```'"$2" "$3" '```' '```text' "$4" '```' >"$scratch/page.md"
    [[ $(try_page "$scratch/page.md" | grep -c ^FAILED) == "$1" ]] ||
        fail "the test itself misjudges: $*"
}

try_help() {
    local commands command help examples
    commands=$("$program" --help | awk '/^$/ { on = 0 } on { print $1 } /^Commands:/ { on = 1 }')
    [[ $commands ]] || fail '--help lists no command'
    for command in '' $commands; do
        help="racetrack${command:+ $command} --help"
        examples=$("$program" ${command:+"$command"} --help | sed '1,/^Examples:/d; /^$/,$d')
        [[ $examples == *"racetrack $command"* ]] || fail "$help has no example"
        new_folder
        # It would run until it is stopped. tests/web tries it.
        [[ $command == serve ]] || try "$help" "$examples"
    done
}

expect_failures 0 sh 'echo "(+1) in 3 ms"; echo more' $'(+1)  in … ms\n…'
expect_failures 1 sh 'echo 22 moves' '21 moves'
expect_failures 1 sh 'echo 22 moves' '2. moves'
expect_failures 1 sh 'echo 22 moves; echo more' '22 moves'
expect_failures 1 sh 'echo one; echo two' '…two…one…'
expect_failures 1 sh 'racetrack solve no-such.track | cat; true' '…'
expect_failures 1 'sh exit=1' 'true' '…'

if (($# == 0)); then
    try_help
    set -- README.md docs/*.md docs/*/*.md tracks/README.md
fi
for page; do try_page "$page"; done
((blocks)) || fail 'there is no block to run'

echo "blocks: $blocks, outputs: $outputs, failures: $failures"
((failures == 0))
