// Whole files in and out. All functions throw `InputError`, naming the cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "solver/track/limits.hpp"

namespace racetrack {

/// The bytes of a file, or of standard input for "-". `most_bytes` is a whole number of MiB.
std::string read_file(const std::string& path, std::size_t most_bytes = limits::file_bytes);

/// Afterwards `path` holds either all of `bytes` or what it held before, with its permissions. A
/// symbolic link is followed and kept. A device or a pipe is simply written to, and so is standard
/// output for "-".
void write_file_atomically(const std::string& path, std::string_view bytes);

/// Refuses a `path` that could not be written, before any work is spent on its bytes.
void check_writable(const std::string& path);

}  // namespace racetrack
