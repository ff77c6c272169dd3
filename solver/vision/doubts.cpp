#include "solver/vision/doubts.hpp"

#include <algorithm>

#include "solver/vision/bridges.hpp"

namespace racetrack::picture {

std::optional<Spot> find_crossed_walls(const Region& road, const Ink& ink) {
    constexpr double widest_joint = 0.5;  // Rims are rounded, so they part where strokes meet.
    for (std::size_t hole = 1; hole < road.rims.size(); ++hole) {
        for (std::size_t other = 0; other < hole; ++other) {
            for (const Spot spot : road.rims[hole]) {
                const Foot foot = nearest_on(road.rims[other], spot);
                if (foot.distance < widest_joint && is_inked({spot, foot.at}, ink)) return spot;
            }
        }
    }
    return std::nullopt;
}

std::optional<Spot> find_second_infield(const Region& road) {
    if (!road.is_ring() || road.rims.size() < 3 ||
        area_of(road.rims[2]) < 0.25 * area_of(road.rims[1])) {
        return std::nullopt;
    }
    return road.rims[2].front();
}

std::optional<Spot> find_blot(const Region& road, const std::vector<Span>& lines, const Ink& ink) {
    const auto blot = std::ranges::find_if(ink.blots, [&](Spot spot) {
        const auto covers = [&](const Span& line) { return line.distance_to(spot) < 1.5; };
        return road.contains(spot) && road.nearest_rim(spot).first.distance > 0.3 &&
               std::ranges::none_of(lines, covers);
    });
    return blot == ink.blots.end() ? std::nullopt : std::optional(*blot);
}

}  // namespace racetrack::picture
