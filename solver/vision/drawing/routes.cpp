// The orders in which a car can cross the bars of a filled road.
#include <algorithm>
#include <array>

#include "solver/vision/drawing/drawing.hpp"

namespace racetrack::picture::drawing {
namespace {

/// The bars as the edges of a graph, whose vertices are the stretches of road between them.
class Network {
public:
    explicit Network(const FilledRoad& road) {
        cv::Mat1b cut = road.mask.clone();
        for (const Bar& bar : road.bars) {
            cv::line(cut, to_pixel(bar.at(-bar.length / 2 - 0.4, 0)),
                     to_pixel(bar.at(bar.length / 2 + 0.4, 0)), 0, 1, cv::LINE_4);
        }
        cv::Mat1i stretches;
        int next_stretch = cv::connectedComponents(cut, stretches, 4);
        // Without the outer wall, so that it has the same 0 as what lies beyond the edge.
        const cv::Mat1b islands = enclosed(~road.mask, 8);

        for (const Bar& bar : road.bars) {
            const auto stretch = [&](int side) {
                for (const double gap : {1.0, 2.0}) {
                    const Spot at = bar.at(0, side * gap);
                    if (value_at(road.mask, at) == 0) break;
                    if (const int found = value_at(stretches, at)) return found;
                }
                return next_stretch++;  // The bar is the end of the road.
            };
            const auto on_island = [&](int end) {
                return value_at(islands, bar.at(end * (bar.length / 2 + 0.05), 0)) != 0;
            };
            Edge& edge = edges_.emplace_back(Edge{{stretch(-1), stretch(1)}});
            // Along the normal, the bar's first end is on the right.
            if (on_island(-1) != on_island(1)) edge.normal_is_clockwise = on_island(-1);
        }
    }

    /// Adds the routes that begin with `crossings` and end with `last`.
    void add_routes(const std::vector<Crossing>& crossings, Crossing last) {
        constexpr std::size_t most_routes = 16;
        if (routes.size() >= most_routes || --steps_left_ < 0) return;
        const int here = after(crossings.back());
        bool is_complete = true;
        for (std::size_t bar = 0; bar < edges_.size(); ++bar) {
            if (bar == last.bar || std::ranges::count(crossings, bar, &Crossing::bar) > 0) continue;
            is_complete = false;
            for (const bool way : {true, false}) {
                if (before({bar, way}) != here) continue;
                std::vector<Crossing> longer = crossings;
                longer.push_back({bar, way});
                add_routes(longer, last);
            }
        }
        if (is_complete && here == before(last)) routes.push_back(route_of(crossings, last));
    }

    std::vector<Route> routes;

private:
    struct Edge {
        std::array<int, 2> stretches;  ///< Behind it, and along its normal.
        std::optional<bool> normal_is_clockwise;
    };

    int before(Crossing crossing) const {
        return edges_[crossing.bar].stretches[!crossing.follows_normal];
    }
    int after(Crossing crossing) const {
        return edges_[crossing.bar].stretches[crossing.follows_normal];
    }

    Route route_of(std::vector<Crossing> crossings, Crossing last) const {
        crossings.push_back(last);
        for (const Crossing crossing : crossings) {
            const auto clockwise = edges_[crossing.bar].normal_is_clockwise;
            if (!clockwise) continue;
            return {crossings, *clockwise == crossing.follows_normal ? Direction::clockwise
                                                                     : Direction::anticlockwise};
        }
        return {crossings};
    }

    std::vector<Edge> edges_;
    int steps_left_ = 20'000;
};

}  // namespace

std::vector<Route> find_routes(const FilledRoad& road, std::size_t finish,
                               std::optional<std::size_t> start) {
    Network network(road);
    const std::vector<Route>& routes = network.routes;
    if (!start) {
        for (const bool way : {true, false}) network.add_routes({{finish, way}}, {finish, way});
        if (!routes.empty() || road.bars.size() == 1) return routes;
        for (const bool way : {true, false}) network.add_routes({{finish, way}}, {finish, !way});
        if (!routes.empty()) return routes;
    }
    for (std::size_t bar = 0; bar < road.bars.size(); ++bar) {
        if (bar == finish || bar != start.value_or(bar)) continue;
        for (const bool out : {true, false}) {
            for (const bool in : {true, false}) network.add_routes({{bar, out}}, {finish, in});
        }
    }
    return routes;
}

}  // namespace racetrack::picture::drawing
