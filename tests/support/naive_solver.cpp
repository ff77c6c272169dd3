#include "tests/support/naive_solver.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <utility>

namespace racetrack::testing {
namespace {

std::vector<NaiveNode> explore(const Track& track) {
    const NaiveRules rules(track);
    std::vector<NaiveNode> nodes;
    std::map<NaiveCar, int> numbers;
    const auto number_of = [&](const NaiveCar& car) {
        const auto [entry, is_new] = numbers.emplace(car, nodes.size());
        if (is_new) nodes.push_back({car});
        return entry->second;
    };
    for (const Vec start : track.starts) number_of(rules.start(start));
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const NaiveMove& move : rules.moves(nodes[i].car)) {
            if (move.finishes) {
                ++nodes[i].finishing_moves;
                nodes[i].finishes_on_road |= move.stays_on_road;
            } else {
                const int next = number_of(move.car);
                nodes[i].next.push_back(next);
                nodes[i].accelerations.push_back(move.acceleration);
            }
        }
    }
    return nodes;
}

void measure_to_finish(std::vector<NaiveNode>& nodes) {
    bool changed = true;
    for (int moves = 1; std::exchange(changed, false); ++moves) {
        for (NaiveNode& node : nodes) {
            const auto is_nearer = [&](int next) {
                return nodes[next].moves_to_finish == moves - 1;
            };
            if (!node.moves_to_finish &&
                (node.finishing_moves > 0 || std::ranges::any_of(node.next, is_nearer))) {
                node.moves_to_finish = moves;
                changed = true;
            }
        }
    }
}

}  // namespace

std::optional<int> fewest_moves_naively(const Track& track) {
    const NaiveRules rules(track);
    std::set<NaiveCar> seen;
    for (const Vec start : track.starts) seen.insert(rules.start(start));
    std::vector<NaiveCar> layer(seen.begin(), seen.end());
    for (int moves = 1; !layer.empty(); ++moves) {
        for (const NaiveCar& car : std::exchange(layer, {})) {
            for (const NaiveMove& move : rules.moves(car)) {
                if (move.finishes) return moves;
                if (seen.insert(move.car).second) layer.push_back(move.car);
            }
        }
    }
    return std::nullopt;
}

NaiveSolution solve_naively(const Track& track) {
    using Count = boost::multiprecision::cpp_int;
    NaiveSolution solution{explore(track)};
    std::vector<NaiveNode>& nodes = solution.nodes;
    measure_to_finish(nodes);

    std::map<int, Count> lines;
    for (int start = 0; start < std::ssize(track.starts); ++start) {
        lines[start] = 1;
        if (const auto moves = nodes[start].moves_to_finish) {
            solution.moves = std::min(*moves, solution.moves.value_or(*moves));
        }
    }
    Count total = 0;
    std::set<Vec> corridor;
    for (int left = solution.moves.value_or(0); left > 0; --left) {
        for (const auto& [number, count] : std::exchange(lines, {})) {
            const NaiveNode& node = nodes[number];
            if (node.moves_to_finish != left) continue;
            corridor.insert(node.car.at);
            total += count * node.finishing_moves;
            solution.finishes_on_road |= node.finishes_on_road;
            for (const int next : node.next) lines[next] += count;
        }
    }
    solution.optimal_lines = total.str();
    solution.corridor.assign(corridor.begin(), corridor.end());
    return solution;
}

}  // namespace racetrack::testing
