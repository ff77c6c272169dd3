#include "solver/search/heuristic.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "solver/search/heuristics/axis_time.hpp"
#include "solver/search/heuristics/bands.hpp"
#include "solver/search/heuristics/road_distance.hpp"
#include "solver/search/heuristics/short_tour.hpp"

namespace racetrack {
namespace {

template <class Bound>
Heuristic make(const StateGraph& graph, SearchContext& context) {
    return [bound = std::make_shared<const Bound>(graph, context)](const State& state) {
        return (*bound)(state);
    };
}

Heuristic make_none(const StateGraph& /*graph*/, SearchContext& /*context*/) {
    return [](const State& /*state*/) { return 1; };
}

Heuristic make_axis(const StateGraph& graph, SearchContext& /*context*/) {
    return [&referee = graph.referee()](const State& state) { return axis_time(referee, state); };
}

constexpr std::array all_heuristics{
    HeuristicKind{"none", "One move", make_none},
    HeuristicKind{"axis", "The exact time along each axis alone, with no walls", make_axis},
    HeuristicKind{"road", "The distance along the road, at full acceleration", make<RoadDistance>},
    HeuristicKind{"bands", "The exact time if a car could slide sideways across the road for free",
                  make<Bands>},
    HeuristicKind{"tour", "The exact time through a few of the checkpoints", make<ShortTour>},
};

}  // namespace

std::span<const HeuristicKind> heuristics() {
    return all_heuristics;
}

const HeuristicKind* find_heuristic(std::string_view name) {
    const auto found = std::ranges::find(all_heuristics, name, &HeuristicKind::name);
    return found == all_heuristics.end() ? nullptr : &*found;
}

void set_up(SearchContext& context, const std::function<void()>& work) {
    struct SetUp {
        SearchContext& context;
        Counters counters = context.counters;
        double started = context.seconds();
        decltype(context.on_expansion) observer = std::exchange(context.on_expansion, nullptr);

        ~SetUp() {
            context.counters = counters;
            context.counters.setup_seconds += context.seconds() - started;
            context.on_expansion = std::move(observer);
            context.begin("searching");
        }
    };
    const SetUp restore{context};
    context.begin("preparing the heuristic");
    work();
}

Heuristic make_heuristic(const HeuristicKind& kind, const StateGraph& graph,
                         SearchContext& context) {
    Heuristic built;
    set_up(context, [&] { built = kind.make(graph, context); });
    return [&graph, bound = std::move(built)](const State& state) {
        if (graph.is_goal(state)) return 0;
        const int moves = bound({state.at, state.velocity, state.stage});
        return moves == doomed ? doomed : state.wait + moves;
    };
}

}  // namespace racetrack
