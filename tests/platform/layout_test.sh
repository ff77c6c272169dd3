#!/usr/bin/env bash
# Shows that each rule of tools/check-layout can fail, in a mock checkout.
set -euo pipefail
check=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../tools/check-layout")
scratch=$(mktemp -d "${TMPDIR:-/tmp}/racetrack test XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect FAULT FILE TEXT, where FAULT is a pattern, or empty if the checkout with FILE is sound
expect() {
    local output code=0
    mkdir -p solver/track tools tests bench "${2%/*}"
    printf '%s\n' "$3" >"$2"
    output=$("$check" . 2>&1) || code=$?
    rm -r solver tools
    # shellcheck disable=SC2053
    [[ $code == $((${#1} > 0)) && $output == $1 ]] && return
    printf 'line %s: exit %s\n%s\n' "${BASH_LINENO[0]}" "$code" "$output"
    exit 1
}

expect '' solver/search/sweep/a.cpp '#include "solver/search/strategies/b.hpp"'
expect '' solver/search/a.cpp '#include "solver/platform/b.hpp"'
expect 'solver/rules/a.hpp:1:*may include only*' solver/rules/a.hpp '#include "solver/io/b.hpp"'
expect '*may include only*' solver/platform/a.cpp '#include <solver/track/b.hpp>'
expect '*may include only*' solver/io/formats/a.cpp '#include "solver/io/../race/b.hpp"'
expect '*may include only*' solver/api/a.cpp '#include "tools/cli/b.hpp"'
expect '*may include only*' solver/api/a.cpp '#include "solver/companion/b.hpp"'
expect '*may include only*' solver/companion/a.cpp '#include "solver/track/b.hpp"'
expect '*no place*' solver/misc/a.cpp ''

expect '' solver/platform/a.cpp '#include <unistd.h>'
for header in unistd.h sys/mman.h fcntl.h sched.h oneapi/tbb/task_arena.h; do
    expect '*only platform*' solver/io/a.cpp "#include <$header>"
done

expect '' solver/io/a.cpp $'if (c == \'"\') --left, say("<!--a", "\\""), --left;  // a -- b'
expect '' solver/vision/image/a.cpp '"sips -s format jpeg photo.heic --out photo.jpg"'
expect '*a.cpp:2:--start*no flag' solver/io/a.cpp $'\nsay("\\"S\\", or --start X,Y");'
expect '*no flag' solver/vision/a.hpp 'int laps;  ///< As --laps.'
expect '*no flag' solver/io/a.cpp $'R"(a "\n--laps)"'
expect '*no flag' solver/io/a.cpp 'format("--{}", name)'

expect '' tools/cli/a.cpp $'#include "solver/engine/b.hpp"\n#include "solver/companion/b.hpp"'
expect '*only engine*' tools/cli/play/a.cpp '#include "solver/rules/b.hpp"'
expect '*only engine*' tools/web/a.hpp '#include "solver/api/racetrack.hpp"'
for name in FinishTable StateGraph SearchContext; do
    expect '*to the engine' tools/web/a.cpp "$name* b;"
done

mkdir tests/many && touch tests/many/{1..19}.cpp
expect '' tests/many/20.cpp ''
expect 'tests/many*over 20*' tests/many/21.cpp ''
