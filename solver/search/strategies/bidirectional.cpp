// Breadth-first from the starts and from every finishing move, a whole layer at a time, on the
// side whose frontier is smaller.
#include "solver/graph/state_map.hpp"
#include "solver/graph/tiling.hpp"
#include "solver/rules/move_masks.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

class Bidirectional {
public:
    Bidirectional(const StateGraph& graph, SearchContext& context)
        : graph_(graph), context_(context) {}

    std::optional<Path> run() {
        for (const State& root : graph_.roots()) reach_forwards(root, 0);
        add_finishing_moves();
        for (int depth = 0, left = 1; met_.empty() && !ahead_.empty() && !behind_.empty();) {
            context_.counters.depth = depth + left;
            const bool forwards = ahead_.size() <= behind_.size();
            expand_layer(forwards, forwards ? ++depth : ++left);
        }
        if (met_.empty()) return std::nullopt;
        // The layers were whole, so every optimal line passes through one of these.
        return join(std::ranges::max(
            met_, {}, [&](const State& state) { return records_[state].ends_on_road; }));
    }

private:
    struct Record {
        int depth = doomed;
        int left = doomed;
        bool ends_on_road = false;  ///< Some fastest line from here does.
    };
    using States = std::pmr::vector<State>;

    void reach_forwards(const State& state, int depth) {
        Record& record = records_[state];
        if (record.depth != doomed) return;
        record.depth = depth;
        (record.left == doomed ? ahead_ : met_).push_back(state);
    }
    void reach_backwards(const State& state, int left, bool ends_on_road) {
        ++context_.counters.generated;
        Record& record = records_[state];
        if (record.left < left) return;
        record.ends_on_road |= ends_on_road;
        if (std::exchange(record.left, left) == doomed)
            (record.depth == doomed ? behind_ : met_).push_back(state);
    }

    void add_finishing_moves() {
        const Course& course = graph_.referee().course();
        const MoveMasks masks(graph_.referee());
        const VelocityBlocks blocks(graph_.velocities());
        const auto add_block = [&](Vec tile, Vec block) {
            context_.poll();
            BitBlock meeting;
            masks.find_meeting(course.finish_index(), tile, block, meeting);
            for (int index = 0; index < 64; ++index) {
                const Vec velocity = place_in_tile(block, index);
                for_each_bit(meeting.words[index], [&](int node) {
                    const State goal{place_in_tile(tile, node) + velocity, velocity,
                                     course.finished()};
                    for (const Move& move : graph_.moves_into(goal))
                        reach_backwards(move.from, 1, move.stays_on_road);
                });
            }
        };
        graph_.referee().track().road.nodes.for_each_tile([&](Vec tile, Word /*nodes*/) {
            for (BlockId id = 0; id < blocks.size(); ++id) {
                if (masks.may_meet(course.finish_index(), tile, blocks.block(id)))
                    add_block(tile, blocks.block(id));
            }
        });
    }

    void expand_layer(bool forwards, int moves) {
        for (const State& state :
             std::exchange(forwards ? ahead_ : behind_, States(&context_.memory()))) {
            context_.count_expansion(state);
            if (forwards) {
                graph_.for_each_move(state, [&](const Verdict& move) {
                    ++context_.counters.generated;
                    reach_forwards(move.next, moves);
                });
            } else {
                for (const Move& move : graph_.moves_into(state))
                    reach_backwards(move.from, moves, records_[state].ends_on_road);
            }
        }
    }

    Path join(const State& middle) {
        Path path = line_to(graph_, context_, middle, records_[middle].depth,
                            [&](const State& state) { return records_[state].depth; });
        while (!graph_.is_goal(path.back())) {
            const Record now = records_[path.back()];
            State next;
            graph_.for_each_move(path.back(), [&](const Verdict& move) {
                const Record then = move.outcome == Outcome::finish
                                        ? Record{0, 0, move.stays_on_road}
                                        : records_[move.next];
                if (then.left == now.left - 1 && then.ends_on_road == now.ends_on_road)
                    next = move.next;
            });
            path.push_back(next);
        }
        return path;
    }

    const StateGraph& graph_;
    SearchContext& context_;
    StateMap<Record> records_{&context_.memory()};
    States ahead_{&context_.memory()};
    States behind_{&context_.memory()};
    States met_{&context_.memory()};
};

}  // namespace

std::optional<Path> search_bidirectional(const StateGraph& graph, const SearchOptions& /*options*/,
                                         SearchContext& context) {
    return Bidirectional(graph, context).run();
}

}  // namespace racetrack
