#!/usr/bin/env bash
# Usage: docs_test.sh PROGRAM. Runs each ```sh block of the manual and the examples of each --help,
# in a folder of their own. Every command must exit 0. A ```bash block is left alone.
set -euo pipefail
program=$(readlink -f "$1")
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
root=$PWD
scratch=$(mktemp -d "${TMPDIR:-/tmp}/racetrack test XXXXXX")
trap 'rm -rf "$scratch"' EXIT
failures=0

fail() {
    echo "FAILED $*"
    failures=$((failures + 1))
}

# succeeds SCRIPT, in a fresh folder that looks like the checkout
succeeds() (
    cd "$(mktemp -d "$scratch/XXXXXX")" && mkdir build tools || exit
    ln -s "$root"/{docs,tests,tracks} . && ln -s "$program" build/racetrack &&
        ln -s "$program" tools/run || exit
    PATH=$PWD/build:$PATH timeout 600 bash -euxo pipefail -c "$1" </dev/null >"$scratch/log" 2>&1
)

# try PLACE SCRIPT
try() {
    succeeds "$2" && return
    fail "$1: exit $?. A block that cannot run in a test is fenced as bash, not sh."
    tail -n 15 "$scratch/log"
}

succeeds 'racetrack solve no-such.track | cat; true' && fail 'a failing command went unnoticed'

blocks=0
for page in README.md docs/*.md tracks/README.md; do
    number=0 first=0
    while IFS= read -r line; do
        number=$((number + 1))
        if [[ $line == '```sh' ]]; then
            first=$number script=
        elif ((first)) && [[ $line == '```' ]]; then
            try "$page:$first" "$script"
            first=0 blocks=$((blocks + 1))
        elif ((first)); then
            script+=$line$'\n'
        fi
    done <"$page"
done
((blocks)) || fail 'the manual has no block to run'

commands=$("$program" --help | awk '/^$/ { on = 0 } on { print $1 } /^Commands:/ { on = 1 }')
[[ $commands ]] || fail '--help lists no command'
for command in '' $commands; do
    help="racetrack${command:+ $command} --help"
    examples=$("$program" ${command:+"$command"} --help | sed '1,/^Examples:/d; /^$/,$d')
    [[ $examples == *"racetrack $command"* ]] || fail "$help has no example"
    # It would run until it is stopped. tests/web tries it.
    [[ $command == serve ]] || try "$help" "$examples"
done

echo "blocks: $blocks, commands: $(wc -w <<<"$commands"), failures: $failures"
((failures == 0))
