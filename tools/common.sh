# shellcheck shell=bash
# What tools/run, tools/test and tools/lint share. Source it with `root` set to the checkout.

build=${root:?}/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }

# Exits with 2, because 1 from tools/run means that a track is unsolvable.
fail() {
    say "tools/${0##*/}: $*"
    exit 2
}

# is_present SIGN, with a sign from packages.txt.
is_present() {
    case $1 in
        '<'*) [[ -e /usr/include/${1//[<>]/} ]] ||
            "${CXX:-c++}" -std=c++20 -E -x c++ - <<<"#include $1" &>/dev/null ;;
        /*) [[ -e $1 ]] || ! has apt-get ;; # Other systems keep their files elsewhere.
        c++) has "${CXX:-c++}" ;;
        *) has "$1" ;;
    esac
}

# missing_packages GROUP...
missing_packages() {
    local group package sign
    while read -r group package sign; do
        if [[ -n $group && " $* " == *" $group "* ]] && ! is_present "$sign"; then
            printf '%s ' "$package"
        fi
    done <"$root/tools/packages.txt"
}

# install_packages GROUP...
install_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    read -ra missing <<<"$(missing_packages "$@")"
    ((${#missing[@]} > 0)) || return 0
    has apt-get ||
        fail "there is no apt here. Install your system's version of: ${missing[*]}"
    if [[ $(id -u) != 0 ]]; then
        has sudo || fail "packages are missing. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    # One broken source fails the update, yet the others may well have what we need.
    "${apt[@]}" update || say "apt-get update failed; trying with the lists at hand"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
        fail "could not install ${missing[*]}"
}

# The browser's driver and the JavaScript linters, at the versions of the lock file.
install_node_modules() {
    local folder=$root/tests/web
    local installed=$folder/node_modules/.installed
    [[ -f $installed && $(<"$installed") == "$(<"$folder/package-lock.json")" ]] && return
    say "Installing the packages of $folder/package.json"
    (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund) ||
        fail "npm could not install the packages of $folder/package.json"
    cat "$folder/package-lock.json" >"$installed"
}

# Two builds in one folder would spoil each other. The lock ends with the calling (sub)shell.
lock_build() {
    mkdir -p "$build" || fail "cannot create $build"
    has flock || return 0
    exec 9<"$build"
    flock -n 9 || { say "Waiting for another build in $build" && flock 9; }
}

# configure [CMAKE_OPTION...]. A build/ that exists keeps its generator and its other settings.
configure() {
    local options=("$@") home=
    if [[ -f $build/CMakeCache.txt ]]; then
        home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt")
    fi
    # The cache of a checkout that was moved or copied points at the old place.
    if [[ ! $home -ef $root || ! (-f $build/build.ninja || -f $build/Makefile) ]]; then
        rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
        options+=(-G Ninja)
        if has ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    fi
    cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" ||
        fail "CMake could not configure $build"
}

configure_everything() {
    configure -DRACETRACK_TOOLS=ON -DRACETRACK_TESTS=ON -DRACETRACK_BENCH=ON \
        ${RACETRACK_WERROR:+"-DRACETRACK_WERROR=$RACETRACK_WERROR"}
}

# compile TARGET
compile() {
    cmake --build "$build" --parallel "$jobs" --target "$1" || fail "the build failed"
}
