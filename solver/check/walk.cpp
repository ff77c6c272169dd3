#include "solver/check/walk.hpp"

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <utility>

#include "solver/check/checks.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

using namespace checking;

/// A race is trivial if it skips this many times its own length, and `least_saving` steps.
constexpr int trivial_ratio = 5;

struct Walk {
    /// Nothing if no walk finishes, or if the search gave up.
    std::optional<int> steps;
    bool gave_up = false;
    /// Where its last step begins.
    Vec end;
};

/// The shortest walk through the gates of a lap. It visits about `most` places at most.
Walk walk_a_lap(const Referee& referee, std::size_t most) {
    const Course& course = referee.course();
    const Box room = referee.track().road.nodes.room().grown(1);
    tsl::robin_set<std::uint64_t> seen;
    const auto key = [&](Vec at, Stage stage) {
        const std::int64_t row = std::int64_t{stage} * room.height() + at.y - room.min.y;
        // The set hashes by the low bits, which a column's nodes may share.
        const std::uint64_t mixed = (row * room.width() + at.x - room.min.x) * 0x9E3779B97F4A7C15U;
        return mixed ^ mixed >> 32;
    };
    std::vector<State> edge(referee.starts().begin(), referee.starts().end());
    if (edge.size() > most) return {.gave_up = true};
    for (const State& start : edge) seen.insert(key(start.at, start.stage));
    for (int steps = 1; !edge.empty(); ++steps) {
        if (steps % 64 == 0) heed_limits();
        for (const State& from : std::exchange(edge, {})) {
            if (seen.size() > most) return {.gave_up = true};
            const auto [first, last] = course.maybe_due(from.stage);
            const bool is_at_gate = std::ranges::any_of(
                course.gates().subspan(first, last - first),
                [&](const Gate& gate) { return gate.bounds.grown(1).contains(from.at); });
            for (const Vec step : referee.accelerations()) {
                if (!is_at_gate && seen.contains(key(from.at + step, from.stage))) continue;
                const Verdict verdict = referee.drive(from.at, step, from.stage);
                if (!verdict.survives()) continue;
                const State& to = verdict.next;
                if (course.laps_done(to.stage) > 0) return {.steps = steps, .end = from.at};
                if (seen.insert(key(to.at, to.stage)).second) edge.push_back(to);
            }
        }
    }
    return {};
}

Finding trivial_race(const Walk& walk, Point at, std::string_view cause) {
    return {"trivial-race", Severity::warning,
            fmt::format("a lap is over after {} and skips nearly all of the road{}",
                        counted(*walk.steps, "square"), cause),
            at};
}

/// Nothing if the road that a short walk leaves out is wide, but not long.
std::optional<Finding> explain_short_lap(const Referee& referee, const Walk& walk) {
    SearchContext context({.threads = 1}, {}, [](const Progress&) { heed_limits(); });
    const RoadMap map(referee.track(), referee.walls(), context);
    const Gate& finish = referee.course().finish();
    // The road before the finish, and that which lies only beyond it.
    Flood near(map);
    Flood far(map);
    for (const State& start : referee.starts()) near.add(map.id(start.at));
    near.fill_up_to_finish();
    for (const NodeId node : finish.line ? map.line_front() : map.approach_to(finish)) {
        if (!near.has(node)) far.add(node);
    }
    int longest_way = 0;
    far.spread(AtLine::stop, [&](NodeId node, int) {
        if (near.has(node)) longest_way = std::max(longest_way, near.steps(node));
        return !near.has(node);
    });
    const auto depth = [](const Flood& flood) {
        return flood.reached().empty() ? 0 : flood.steps(flood.reached().back());
    };
    const int least = std::max(least_saving, trivial_ratio * *walk.steps);
    const int skipped = std::max(depth(near) - *walk.steps, 0) + depth(far);
    if (skipped < least) return std::nullopt;

    if (longest_way >= least) {
        return trivial_race(
            walk, to_point(walk.end),
            fmt::format(": a finish zone has no direction, so cars enter it from {} and need not "
                        "drive the {} squares round; make it a finish line, or add a checkpoint",
                        to_string(walk.end), longest_way));
    }
    if (finish.line && !far.reached().empty()) {
        const auto blockage = find_blockage(map, referee.walls(), near, far);
        if (blockage && blockage->merit >= skipped / 2) {
            return trivial_race(
                walk, blockage->at,
                fmt::format(": the circuit is blocked at {}, so the first crossing of the finish "
                            "line ends the race; open it there",
                            to_string(blockage->at)));
        }
    }
    const Vec end = map.at((depth(far) * 2 > skipped ? far : near).reached().back());
    return trivial_race(
        walk, to_point(walk.end),
        fmt::format(
            ", which goes on to {}; move the finish away from the start, {}or add a "
            "checkpoint",
            to_string(end),
            finish.line ? "close any opening near it, " : "make it a line with a direction, "));
}

}  // namespace

std::optional<Finding> find_trivial_race(const Referee& referee) {
    constexpr std::int64_t most_visited = 8192;
    constexpr std::int64_t most_mapped = 2'000'000;
    const std::int64_t road = referee.track().road.nodes.size();
    // The search spreads both ways, so it covers twice the road that the walk does.
    const Walk walk = walk_a_lap(referee, std::min(most_visited, 2 * road / trivial_ratio));
    if (!walk.steps) return std::nullopt;
    if (road <= most_mapped) return explain_short_lap(referee, walk);
    return trivial_race(walk, to_point(walk.end),
                        referee.course().finish().line
                            ? "; look for a blockage, or add a checkpoint"
                            : "; make the finish a line with a direction, or add a checkpoint");
}

bool needs_a_crash(const Referee& referee) {
    constexpr std::size_t most_visited = 250'000;
    // A car that may stand still can follow any walk.
    if (referee.rules().standstill) return false;
    const Walk walk = walk_a_lap(referee, most_visited);
    return walk.steps || walk.gave_up;
}

}  // namespace racetrack
