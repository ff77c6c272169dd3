# shellcheck shell=bash
# What the scripts share. Source it with `root` set to the checkout.

build=${root:?}/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }

# Exits with 2, because 1 from tools/run means that a track is unsolvable.
fail() {
    say "tools/${0##*/}: $*"
    exit 2
}

# show_progress TITLE <OUTPUT: one line, rewritten in place on a terminal.
show_progress() {
    local line
    if [[ ! -t 2 || ${TERM:-dumb} == dumb ]]; then
        say "$1"
        cat >/dev/null
        return
    fi
    # A line that wrapped could not be rewritten.
    printf '\r%.60s\e[K' "$1" >&2
    while IFS= read -r line; do
        if [[ $line =~ ^(\[[0-9/%\ ]+\]|Get:[0-9]+|(Unpacking|Setting\ up)\ [^\ :]+) ]]; then
            printf '\r%.60s\e[K' "$1: ${BASH_REMATCH[1]}" >&2
        fi
    done
    printf '\r\e[K' >&2
}

# logged NAME TITLE COMMAND...: the output goes to build/NAME.log, whose end is shown on failure.
logged() {
    local log=$build/$1.log
    mkdir -p "$build"
    "${@:3}" 2>&1 | tee "$log" | show_progress "$2" && return
    tail -n 40 "$log" >&2
    say "The whole log is $log"
    return 1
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
        # Any password is asked for now, not in the middle of the progress line.
        { has sudo && sudo -p "Password for %p, to install ${missing[*]}: " true; } ||
            fail "packages are missing. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    # One broken source fails the update, yet the others may well have what we need.
    logged apt-update "Updating the lists of packages" "${apt[@]}" update ||
        say "apt-get update failed; trying with the lists at hand"
    logged apt-install "Installing packages (${#missing[@]})" \
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
        fail "could not install ${missing[*]}"
}

# install_conda_packages FOLDER PACKAGE...
install_conda_packages() {
    local installed=$1/.installed
    [[ -f $installed && $(<"$installed") == "$*" ]] && return
    has micromamba || fail "micromamba is missing. Install it, to get from conda-forge: ${*:2}"
    rm -rf "$1"
    logged micromamba "Installing from conda-forge" micromamba create --yes --prefix "$1" \
        --override-channels --channel conda-forge "${@:2}" ||
        fail "micromamba could not install ${*:2}"
    printf '%s\n' "$*" >"$installed"
}

# The browser's driver and the JavaScript linters, at the versions of the lock file.
install_node_modules() {
    local folder=$root/tests/web
    local installed=$folder/node_modules/.installed
    [[ -f $installed && $(<"$installed") == "$(<"$folder/package-lock.json")" ]] && return
    (cd "$folder" && logged npm "Installing Node's packages" npm ci --ignore-scripts --no-audit --no-fund) ||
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
    fi
    logged configure Configuring cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" ||
        fail "CMake could not configure $build"
}

configure_program() {
    local options=(-DRACETRACK_TOOLS=ON)
    if [[ -n $(missing_packages tests) ]]; then
        options+=(-DRACETRACK_TESTS=OFF -DRACETRACK_BENCH=OFF)
    fi
    configure "${options[@]}"
}

configure_everything() {
    configure -DRACETRACK_TOOLS=ON -DRACETRACK_TESTS=ON -DRACETRACK_BENCH=ON \
        ${RACETRACK_WERROR:+"-DRACETRACK_WERROR=$RACETRACK_WERROR"}
}

# compile TARGET
compile() {
    logged build "Building $1" cmake --build "$build" --parallel "$jobs" --target "$1" ||
        fail "the build failed"
}
