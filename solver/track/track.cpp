#include "solver/track/track.hpp"

namespace racetrack {

Box Outline::bounds() const {
    Box box;
    for (const Polyline& wall : walls) {
        for (const Point point : wall) box.include_point(point);
    }
    return box;
}

std::vector<Segment> Outline::pieces() const {
    std::vector<Segment> pieces;
    for (const Polyline& wall : walls) {
        const std::size_t before = pieces.size();
        for (std::size_t i = 1; i < wall.size(); ++i) {
            if (wall[i - 1] != wall[i]) pieces.push_back({wall[i - 1], wall[i]});
        }
        if (pieces.size() == before && !wall.empty()) pieces.push_back({wall[0], wall[0]});
    }
    return pieces;
}

Box Layout::bounds() const {
    return std::visit([](const auto& kind) { return kind.bounds(); }, shape);
}

}  // namespace racetrack
