// The lines of a game beside the best ones, with what went wrong.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/draw/sheet.hpp"
#include "solver/rules/state.hpp"
#include "solver/track/track.hpp"

namespace racetrack::draw {

/// A move that could have been better.
struct Slip {
    int move = 0;  ///< From 1.
    std::string label;
    std::optional<Vec> better;
};

struct DrivenLine {
    Path path;
    bool last_move_dashed = false;
    Path best;
    std::vector<Slip> slips;
    /// Where the car crashed or broke a rule, and a word or two about it.
    std::optional<Point> contact;
    std::string contact_label;
};

/// For one car or two, in seat order.
Sheet review_sheet(const Track& track, std::span<const DrivenLine> cars, const Medium& medium = {});

}  // namespace racetrack::draw
