// The report's figures as inline SVG: charts, styled by its page, and maps of where a search went.
#pragma once

#include "solver/engine/bench/comparison.hpp"

namespace racetrack::bench {

struct Datum {
    double x = 0;
    double y = 0;
    std::string tip;  ///< Shown under the pointer.
};

struct Series {
    std::size_t index = 0;  ///< Gives it its class and its marker.
    bool is_hollow = false;
    std::vector<Datum> data;
};

enum class Scale { nodes, seconds, count, percent, gap };
enum class Joint { none, trend, steps, descent };

struct Chart {
    std::string x_title;
    Scale x_scale;
    std::string y_title;
    Scale y_scale;
    Joint joint;
    std::vector<Series> series;

    std::string svg() const;
};

/// A series' marker alone, for a legend.
std::string marker_svg(std::size_t index, bool is_hollow);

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

/// Counts of expanded states, in rising order.
using Moments = std::vector<std::uint64_t>;

/// Searches again, in a child process, and gives SVG: a map for each moment that comes before the
/// end, and one for the end. None if that failed.
std::vector<std::string> maps_of(const Comparison& comparison, const Trial& trial, const Row& row,
                                 const Moments& moments);

}  // namespace racetrack::bench
