#include "solver/check/generator/belt.hpp"

#include <utility>

namespace racetrack::generating {

std::optional<Belt> wind_belt(std::vector<Pulley> pulleys) {
    Belt belt{std::move(pulleys)};
    for (std::size_t i = 0; i < belt.pulleys.size(); ++i) {
        const Pulley& from = belt.pulleys[i];
        const Pulley& to = belt.pulleys[(i + 1) % belt.pulleys.size()];
        // The way between the centres is `along` the straight and `across` to its right.
        const Spot way = to.centre - from.centre;
        const double squared = way.x * way.x + way.y * way.y;
        const double across = to.side * to.radius - from.side * from.radius;
        if (squared <= across * across) return std::nullopt;
        const double along = std::sqrt(squared - across * across);
        const Spot heading = (way * along - way.turned() * across) * (1 / squared);
        belt.spans.push_back({from.rim(heading), to.rim(heading), heading});
    }
    return belt;
}

std::vector<Spot> headings_round(const Belt& belt, std::size_t pulley) {
    static_assert(degrees_a_heading == 5);
    constexpr double cosine = 0.9961946980917455;
    constexpr double sine = 0.08715574274765817;
    const Spot last = belt.spans[pulley].heading;
    const int side = belt.pulleys[pulley].side;
    std::vector headings{belt.spans[(pulley + belt.spans.size() - 1) % belt.spans.size()].heading};
    const auto is_there = [&](Spot heading) {
        const Spot rest = last - heading;
        const Spot turn = heading.turned() * side;
        return rest.length() < 1.5 * sine && dot(rest, turn) >= 0;
    };
    while (!is_there(headings.back())) {
        headings.push_back(headings.back() * cosine + headings.back().turned() * (side * sine));
    }
    headings.push_back(last);
    return headings;
}

std::vector<Spot> edge_of(const Belt& belt, double offset) {
    std::vector<Spot> edge;
    for (std::size_t i = 0; i < belt.pulleys.size(); ++i) {
        for (const Spot heading : headings_round(belt, i)) {
            edge.push_back(belt.pulleys[i].rim(heading) + heading.turned() * offset);
        }
    }
    return edge;
}

}  // namespace racetrack::generating
