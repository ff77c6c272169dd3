// The files that the program carries within itself. embed.cmake writes their definitions.
#pragma once

#include <span>
#include <string_view>

namespace racetrack::web {

struct EmbeddedFile {
    std::string_view name;  ///< From its folder on, such as "draw/tools.js".
    std::string_view bytes;
};

std::span<const EmbeddedFile> page_files();
std::span<const EmbeddedFile> bundled_tracks();

}  // namespace racetrack::web
