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
for command in bash cat chmod dirname env find mkdir mv nproc readlink rm sed; do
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

stand_in cmake <<'END'
echo "cmake $*" && cat
echo 'echo "$1, $(cat), in $PWD"' >checkout/build/racetrack && chmod +x checkout/build/racetrack
END
expect 2 '' '*no apt*: libwheel-dev'

stand_in apt-get <<<'echo "apt-get $*" && cat'
stand_in id <<<'echo 1000'
expect 2 '' '*As root*install libwheel-dev'

stand_in sudo <<<'echo sudo && "$@"'
ran="one argument, input, in $PWD"
expect 0 "$ran" 'Installing libwheel-dev*sudo*install*libwheel-dev?Building*TESTS=OFF*--target racetrack'
expect 0 "$ran" ''

stand_in wheel </dev/null
touch -d tomorrow checkout/solver/changed.cpp
expect 0 "$ran" 'Building*'

script='test'
stand_in ctest <<<'echo ctest'
stand_in npm <<<'exit 1'
echo 1 >checkout/tests/web/package-lock.json
expect 2 '' 'Installing libcone-dev chromium*npm could not install*'
stand_in cone </dev/null
stand_in chromium </dev/null
stand_in npm <<<'echo "npm $*" && mkdir -p node_modules'
expect 0 ctest 'Installing the packages*npm ci*--target all'
expect 0 ctest 'cmake*'
echo 2 >checkout/tests/web/package-lock.json
expect 0 ctest '*npm ci*'

script=run
stand_in cmake <<<'exit 1'
expect 2 '' '*could not configure*'
