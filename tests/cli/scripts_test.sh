#!/usr/bin/env bash
# Tries tools/run and tools/test in a mock checkout, with stand-ins for CMake, apt, npm and sudo.
set -euo pipefail
tools=$(dirname "${BASH_SOURCE[0]}")/../../tools
scratch=$(mktemp -d "${TMPDIR:-/tmp}/racetrack test XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{bin,checkout/{tools,solver,tracks,tests/web}}
cp "$tools"/{run,test,common.sh} "$scratch/checkout/tools"
cd "$scratch"
touch checkout/CMakeLists.txt
printf '%s\n' 'program cmake cmake' 'program libwheel-dev wheel' 'tests libcone-dev cone' \
    'browser chromium chromium' >checkout/tools/packages.txt
for command in bash cat chmod dirname env find mkdir mv nproc readlink rm sed tail tee; do
    ln -s "$(command -v "$command")" bin
done

# stand_in NAME <SCRIPT
stand_in() { { echo '#!/usr/bin/env bash' && cat; } >"bin/$1" && chmod +x "bin/$1"; }

# expect CODE OUTPUT MESSAGES, the last two as patterns
expect() {
    local code=0
    PATH=$scratch/bin "checkout/tools/${script:-run}" 'one argument' <<<input >out 2>err || code=$?
    # shellcheck disable=SC2053
    [[ $code == "$1" && $(<out) == $2 && $(<err) == $3 ]] && return
    printf 'line %s: exit %s\n%s\n%s\n' "${BASH_LINENO[0]}" "$code" "$(<out)" "$(<err)"
    exit 1
}

# expect_log NAME PATTERN
expect_log() {
    # shellcheck disable=SC2053
    [[ $(<"checkout/build/$1.log") == $2 ]] && return
    printf 'line %s\n%s\n' "${BASH_LINENO[0]}" "$(<"checkout/build/$1.log")"
    exit 1
}

stand_in cmake <<'END'
echo "[1/2] cmake $*" && cat
echo 'echo "$1, $(cat), in $PWD"' >checkout/build/racetrack && chmod +x checkout/build/racetrack
END
expect 2 '' '*no apt*: libwheel-dev'

stand_in apt-get <<<'echo "apt-get $*" && cat'
stand_in id <<<'echo 1000'
expect 2 '' '*As root*install libwheel-dev'

stand_in sudo <<<'exit 1'
expect 2 '' '*As root*install libwheel-dev'

stand_in sudo <<'END'
[[ $1 == -p ]] || { echo sudo && "$@"; }
END
ran="one argument, input, in $PWD"
expect 0 "$ran" 'Updating the lists of packages?Installing packages (1)?Configuring?Building racetrack'
expect_log apt-install 'sudo*install*libwheel-dev'
expect_log configure '*TESTS=OFF*'
expect_log build '*--target racetrack'
expect 0 "$ran" ''

stand_in wheel </dev/null
touch -d tomorrow checkout/solver/changed.cpp
expect 0 "$ran" 'Configuring?Building racetrack'

# On a terminal, all of that is one line.
shown=$(TERM=xterm script -qec "PATH='$scratch/bin' checkout/tools/run argument </dev/null" /dev/null </dev/null)
[[ $shown == *$'\rBuilding racetrack: [1/2]'*argument* && $shown != *$'\n'* ]] ||
    { printf 'on a terminal: %q\n' "$shown" && exit 1; }

script='test'
stand_in ctest <<<'echo ctest'
stand_in npm <<<'exit 1'
echo 1 >checkout/tests/web/package-lock.json
expect 2 '' '*Installing packages (2)*npm could not install*'
expect_log apt-install '*libcone-dev chromium'
stand_in cone </dev/null
stand_in chromium </dev/null
stand_in npm <<<'echo "npm $*" && mkdir -p node_modules'
expect 0 ctest 'Installing Node*Building all'
expect_log npm 'npm ci*'
expect 0 ctest 'Configuring*'
echo 2 >checkout/tests/web/package-lock.json
expect 0 ctest 'Installing Node*'

script=run
stand_in cmake <<<'echo first && printf "%s\n" {1..99} last && exit 1'
expect 2 '' 'Configuring?[0-9]*last*build/configure.log*could not configure*'
