# shellcheck shell=bash
# Python and its packages, in build/python/env. Source it after tools/common.sh.

# shellcheck disable=SC2034  # The scripts use it.
package=${root:?}/tools/python
python_env=${build:?}/python/env
# Debian 12 has neither Gymnasium nor ruff.
python_packages=(python=3.11 pip scikit-build-core pybind11 numpy gymnasium matplotlib-base
    pytest ruff mypy)

install_python() {
    local installed=$python_env/.installed wanted="$python_env ${python_packages[*]}"
    [[ -f $installed && $(<"$installed") == "$wanted" ]] && return
    has micromamba ||
        fail "micromamba is missing. Install it, or use pip as docs/python.md describes"
    rm -rf "$python_env"
    logged micromamba "Installing Python's packages" micromamba create --yes --prefix "$python_env" \
        --override-channels --channel conda-forge "${python_packages[@]}" ||
        fail "micromamba could not install ${python_packages[*]}"
    printf '%s\n' "$wanted" >"$installed"
}

# pip_offline COMMAND ARGS...: builds with the packages at hand, and fetches none.
pip_offline() {
    CMAKE_BUILD_PARALLEL_LEVEL=${jobs:?} "$python_env/bin/python" -m pip "$1" --verbose \
        --no-index --no-deps --no-build-isolation "${@:2}"
}
