// A small picture of where a search went.
#pragma once

#include <array>

#include "tools/cli/bench/results.hpp"

namespace racetrack::cli::bench {

struct Shade {
    int above;  ///< States expanded for each node.
    std::uint32_t rgb;
};

/// The same for every map, so that they can be compared.
inline constexpr std::array<Shade, 8> shades{{{0, 0xfdf0bd},
                                              {4, 0xfddc80},
                                              {12, 0xfcbb58},
                                              {25, 0xf79445},
                                              {50, 0xec6a45},
                                              {100, 0xcf3f57},
                                              {300, 0x9b276d},
                                              {1000, 0x561a70}}};

/// Searches, and gives SVG.
std::string search_map(const Track& track, const Contender& contender, const SearchLimits& limits);

}  // namespace racetrack::cli::bench
