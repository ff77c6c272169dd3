// Two cars' lines on one sheet.
#pragma once

#include <array>
#include <span>
#include <string>

#include "solver/draw/sheet.hpp"
#include "solver/rules/state.hpp"
#include "solver/track/track.hpp"

namespace racetrack::draw {

/// By seat. They differ in lightness too, for a grey print.
inline constexpr std::array<Colour, 2> car_colours{{{0x1d4fc4}, {0xe8710a}}};

struct CarLine {
    Path path;
    std::string name;  ///< For the legend.
    bool last_move_dashed = false;
    bool is_out = false;  ///< It leaves the track at the end of `path`.
};

/// A move that would have ended on `wanted`, but for the other car.
struct Detour {
    int seat = 0;
    int move = 0;  ///< From 1. It may be the one after the path's last.
    Vec wanted;
    bool blocked = false;  ///< The other car stood there; else this one chose to go elsewhere.
};

/// The track with both lines, on a sheet that holds them.
Sheet race_sheet(const Track& track, const std::array<CarLine, 2>& cars,
                 std::span<const Detour> detours, const Medium& medium = {});

}  // namespace racetrack::draw
