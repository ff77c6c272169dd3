// What a front end needs of files and of the machine.
#pragma once

#include "solver/io/file_io.hpp"
#include "solver/platform/machine.hpp"
