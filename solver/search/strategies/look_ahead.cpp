// A driver who sees a few moves ahead, makes the first move of the best line in sight, and never
// takes a move back. It can drive into a bend too fast.
#include "solver/graph/hash_map.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

class Driver {
public:
    Driver(const StateGraph& graph, const SearchOptions& options, SearchContext& context)
        : graph_(graph),
          context_(context),
          sight_(options.look_ahead),
          heuristic_(make_heuristic(*options.heuristic, graph, context)),
          driven_(&context.memory()),
          seen_(&context.memory()) {}

    std::optional<Path> drive() {
        if (graph_.roots().empty()) return std::nullopt;
        Path path{std::ranges::min(graph_.roots(), {}, std::cref(heuristic_))};
        while (!graph_.is_goal(path.back())) {
            driven_[path.back()] = true;
            const auto next = choose(path.back());
            if (!next) return std::nullopt;
            path.push_back(*next);
        }
        return path;
    }

private:
    struct Line {
        State first;
        State last;
    };

    /// Breadth-first to the edge of sight. States already driven are shunned, so the race ends.
    std::optional<State> choose(const State& now) {
        seen_.clear();
        std::pmr::vector<Line> lines({{now, now}}, &context_.memory());
        for (int depth = 0; depth < sight_ && !lines.empty(); ++depth) {
            std::pmr::vector<Line> longer(&context_.memory());
            for (const Line& line : lines) {
                context_.count_expansion(line.last);
                graph_.for_each_move(line.last, [&](const Verdict& move) {
                    ++context_.counters.generated;
                    if (driven_.contains(move.next) || !seen_.try_emplace(move.next, true).second)
                        return;
                    longer.push_back({depth == 0 ? move.next : line.first, move.next});
                });
            }
            lines = std::move(longer);
            for (const Line& line : lines) {
                if (graph_.is_goal(line.last)) return line.first;
            }
        }
        if (lines.empty()) return std::nullopt;
        return std::ranges::min(lines, {},
                                [&](const Line& line) {
                                    return std::pair(heuristic_(line.last),
                                                     king_length(line.last.velocity));
                                })
            .first;
    }

    const StateGraph& graph_;
    SearchContext& context_;
    int sight_;
    Heuristic heuristic_;
    HashMap<State, bool> driven_;
    HashMap<State, bool> seen_;
};

}  // namespace

std::optional<Path> search_look_ahead(const StateGraph& graph, const SearchOptions& options,
                                      SearchContext& context) {
    return Driver(graph, options, context).drive();
}

}  // namespace racetrack
