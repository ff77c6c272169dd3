// The formats that are XML, each known by its root element. `format_names` lists them too.
#pragma once

#include <array>

#include "solver/io/file_kind.hpp"
#include "solver/io/load.hpp"

namespace racetrack {

void read_gpx(const Text& text, const LoadOptions& options, Draft& draft);
void read_tiled(const Text& text, const LoadOptions& options, Draft& draft);

inline constexpr std::array xml_formats{
    Format{"gpx",
           [](const Text& text) { return xml_root_of(text) == "gpx"; },
           read_gpx,
           {"width", "cell-size", "circuit"}},
    Format{"tiled",
           [](const Text& text) { return xml_root_of(text) == "map"; },
           read_tiled,
           {"legend"}},
};

}  // namespace racetrack
