// A small picture of where a search went.
#pragma once

#include "solver/engine/bench/comparison.hpp"

namespace racetrack::bench {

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
std::string search_map(const OpenTrack& open, const Contender& contender,
                       const SearchLimits& limits);

/// The same for a row, in a child process. Empty if that failed.
std::string map_of(const Engine& engine, const Comparison& comparison, const Trial& trial,
                   const Row& row, const std::stop_token& stop);

}  // namespace racetrack::bench