# shellcheck shell=bash
# Python and its packages, in build/python/env. Source it after tools/common.sh.

# shellcheck disable=SC2034  # The scripts use it.
package=${root:?}/tools/python
python_env=${build:?}/python/env
# Debian 12 has neither Gymnasium nor ruff.
python_packages=(python=3.11 pip scikit-build-core pybind11 numpy gymnasium matplotlib-base
    pytest ruff mypy)

install_python() {
    install_conda_packages "$python_env" "${python_packages[@]}"
}

# pip_offline COMMAND ARGS...: builds with the packages at hand, and fetches none.
pip_offline() {
    CMAKE_BUILD_PARALLEL_LEVEL=${jobs:?} "$python_env/bin/python" -m pip "$1" --verbose \
        --no-index --no-deps --no-build-isolation "${@:2}"
}
