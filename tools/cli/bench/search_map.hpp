// A small picture of where a search went.
#pragma once

#include <array>

#include "cli/bench/results.hpp"

namespace racetrack::cli::bench {

struct Shade {
    int above;  ///< States expanded for each node.
    std::uint32_t rgb;
};

/// The same for every map, so that they can be compared.
inline constexpr std::array<Shade, 6> shades{{{0, 0xfdeeb3},
                                              {4, 0xfdd06b},
                                              {16, 0xfaa04a},
                                              {64, 0xee6a45},
                                              {256, 0xc9375a},
                                              {1024, 0x86226e}}};

/// Searches, and gives SVG.
std::string search_map(const Track& track, const Contender& contender, const SearchLimits& limits);

}  // namespace racetrack::cli::bench
