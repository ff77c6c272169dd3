// The system's side of io/file_io.hpp, which tells what these promise. They throw
// `std::system_error`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace racetrack {

/// `check_size` hears of each size before there is room for it, and may throw.
std::string read_bytes(const std::string& path,
                       const std::function<void(std::size_t size, bool is_file)>& check_size);
void write_bytes(const std::string& path, std::string_view bytes);
void check_write_access(const std::string& path);

}  // namespace racetrack
