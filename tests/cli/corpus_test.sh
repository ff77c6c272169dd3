#!/usr/bin/env bash
# Usage: corpus_test.sh PROGRAM. Shows that tools/check-corpus passes what is right, and only that.
set -euo pipefail
export RACETRACK=$1
check=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../tools/check-corpus
scratch=$(mktemp -d "${TMPDIR:-/tmp}/racetrack test XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect CODE PATTERN ROW
expect() {
    local code=0
    printf 'file\tmoves\treachable_states\n%b' "$3" >expected.tsv
    "$check" "$scratch" >out 2>&1 || code=$?
    # shellcheck disable=SC2053
    [[ $code == "$1" && $(<out) == $2 ]] && return
    printf 'line %s: exit %s\n%s\n' "${BASH_LINENO[0]}" "$code" "$(<out)"
    exit 1
}

# The states: at rest on either cell, and arriving on either from the other.
printf '9\n3 1\nS.*\n' >short.txt
expect 0 'rows: 1, circuits: 0, failures: 0' 'short.txt\t2\t4\r\n'
expect 1 '*moves should be 3, but solve gives 2*' 'short.txt\t3\t-'
expect 1 '*reachable_states should be 5, but analyze gives 4*' 'short.txt\t2\t5\n'
expect 1 'FAILED lost.txt*' 'lost.txt\t2\t-\n'
expect 1 '*no rows*' ''
RACETRACK=false expect 1 '*solve gives nothing*' 'short.txt\t2\t-\n'

printf '%s\n' x_m,y_m,w_tr_right_m,w_tr_left_m {3,6}',0,.5,.5' {6,0}',4,.5,.5' 0,0,.5,.5 >model.csv
expect 0 'rows: 1, circuits: 1, failures: 0' 'short.txt\t2\t-\n'
echo '{"type": "LineString", "coordinates": [[0, 0], [0.01, 0], [0.01, 0.01]]}' >open.geojson
expect 1 'FAILED open.geojson: check gives open-circuit*failures: 1' 'short.txt\t2\t-\n'
