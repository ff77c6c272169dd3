// The way along a road, from its start line to its finish.
#include <cmath>

#include "solver/vision/ink/road.hpp"

namespace racetrack::picture {
namespace {

/// How far along the rim the place nearest to `spot` lies.
double station_of(const Curve& rim, Spot spot) {
    const Foot foot = nearest_on(rim, spot);
    Curve before(rim.begin(), rim.begin() + static_cast<std::ptrdiff_t>(foot.piece) + 1);
    before.push_back(foot.at);
    return length_of(before);
}

/// Whether the rim at `spot` is on the driver's left, on the right, or past the lines (0).
int side_of(const Route& route, Spot spot, const Region& road) {
    const auto is_between = [&](Spot from, Spot to) {
        return way_between(road.rims[0], from, spot) < way_between(road.rims[0], from, to);
    };
    if (is_between(route.start.value().from, route.finish.from)) return 1;
    return is_between(route.finish.to, route.start.value().to) ? -1 : 0;
}

}  // namespace

double way_between(const Curve& rim, Spot from, Spot to) {
    const double way = station_of(rim, to) - station_of(rim, from);
    return way < 0 ? way + length_of(rim) : way;
}

Route Route::turned_round() const {
    if (!start) return {std::nullopt, finish.reversed()};
    if (is_open) return {finish.reversed(), start->reversed(), true};
    return {start->reversed(), finish.reversed()};
}

Route open_route(const Span& start, const Span& finish, const Region& road) {
    Route route{start, finish, true};
    // Clockwise, the rim runs up the driver's left and back down the right.
    const auto way = [&](Spot from, Spot to) { return way_between(road.rims[0], from, to); };
    Span& first = *route.start;
    if (way(first.from, first.to) < way(first.from, route.finish.from)) first = first.reversed();
    if (way(first.from, route.finish.to) < way(first.from, route.finish.from)) {
        route.finish = route.finish.reversed();
    }
    return route;
}

bool bends_clockwise(const Route& route, const Region& road) {
    const Spot centre = (route.start.value().middle() + route.finish.middle()) * 0.5;
    const Curve& rim = road.rims[0];
    double swept = 0;
    for (std::size_t i = 1; i < rim.size(); ++i) {
        swept += side_of(route, (rim[i - 1] + rim[i]) * 0.5, road) *
                 cross(rim[i - 1] - centre, rim[i] - centre);
    }
    return swept >= 0;
}

int vote_of(const Span& arrow, const Route& route, const Region& road) {
    const Foot foot = road.nearest_rim(arrow.middle());
    if (foot.rim > (route.is_open ? 0U : 1U)) return 0;
    const Curve& wall = road.rims[foot.rim];
    const Spot clockwise = Span{wall[foot.piece], wall[foot.piece + 1]}.direction();
    const double along =
        dot(arrow.direction(), clockwise) * (route.is_open ? side_of(route, foot.at, road) : 1);
    if (std::abs(along) < 0.6) return 0;
    return along > 0 ? 1 : -1;
}

}  // namespace racetrack::picture
