// What is painted on a filled road: bars across it, and arrows.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/drawing/colours.hpp"

namespace racetrack::drawing {

/// A line or a band from wall to wall.
struct Bar {
    Spot middle;
    Spot along;  ///< Of length 1.
    double length = 0;
    double thickness = 0;
    /// Those that make up much of it, the commonest first. None for a line that the user gave.
    std::vector<Rgb> colours;

    Spot normal() const { return {-along.y, along.x}; }
    Spot at(double lengthwise, double sideways) const {
        return middle + along * lengthwise + normal() * sideways;
    }
};

struct FilledRoad {
    int colour = 0;
    double width = 0;
    /// With the bars and the paint on it.
    cv::Mat1b mask;
    std::vector<Bar> bars;
    /// Small marks that were taken for paint, not for obstacles.
    int painted = 0;
};

/// The road that there would be if `colour` filled it.
FilledRoad find_filled_road(const Colours& colours, int colour, const cv::Mat1b& area);

/// Whether an arrow near the bar points along its normal. Nothing without one, or if two disagree.
std::optional<bool> arrow_follows_normal(const Colours& colours, const FilledRoad& road,
                                         const Bar& bar);

}  // namespace racetrack::drawing
