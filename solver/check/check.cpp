#include "solver/check/check.hpp"

#include <fmt/core.h>

#include <cassert>
#include <new>

#include "solver/check/bends.hpp"
#include "solver/check/diagonal_gaps.hpp"
#include "solver/check/necks.hpp"
#include "solver/check/reach.hpp"
#include "solver/check/shortcuts.hpp"
#include "solver/check/stand_in.hpp"

namespace racetrack {
namespace {

using namespace checking;

void check_start_count(const Layout& layout, int cars, Notebook& notebook) {
    const auto count = std::ssize(layout.starts);
    if (count == 0 || count >= cars) return;
    notebook.warn(
        "too-few-starts", to_point(layout.starts.front()),
        fmt::format("{} cars need a start each, but the track has {}; add {} more beside {}", cars,
                    count, cars - count, to_string(layout.starts.front())));
}

void check_fairness(const FinishTable& table, Notebook& notebook) {
    const auto moves = [&](const State& start) { return table.moves(start); };
    const auto starts = table.graph().roots();
    const State& best = *std::ranges::min_element(starts, {}, moves);
    const State& worst = *std::ranges::max_element(starts, {}, moves);
    if (moves(best) == moves(worst)) return;
    const std::string fate =
        moves(worst) == doomed ? "cannot finish at all" : fmt::format("needs {}", moves(worst));
    notebook.warn("unfair-start", to_point(worst.at),
                  fmt::format("the best lap from {} takes {} move{}, but a car from {} {}; move or "
                              "drop the slower starts, or shift the finish",
                              to_string(best.at), moves(best), moves(best) == 1 ? "" : "s",
                              to_string(worst.at), fate));
}

void check_sharpness(const RoadMap& map, const Route& route, std::span<const Bend> bends,
                     Notebook& notebook) {
    if (std::ranges::any_of(bends, &Bend::is_sharp)) return;
    const Vec middle = map.at(route.nodes[route.nodes.size() / 2]);
    notebook.warn("no-sharp-turn", to_point(middle),
                  fmt::format("the best line never has to turn sharply; add a hairpin or a tight "
                              "corner, near {} for one",
                              to_string(middle)));
}

std::optional<StartPair> quick_race(const FinishTable& table, std::size_t bytes,
                                    SearchContext& context) {
    // The proof begins by listing every state's moves, and asks about every pair of starts.
    constexpr std::size_t least_bytes_a_state = 48;
    constexpr std::size_t most_starts = 64;
    const auto starts = table.graph().roots();
    bytes = std::min(bytes, context.memory().limit() - context.memory().used());
    if (starts.size() < 2 || starts.size() > most_starts ||
        table.reachable_states() > bytes / least_bytes_a_state) {
        return std::nullopt;
    }
    SearchContext allowance({.memory_bytes = bytes, .threads = 1}, {},
                            [&](const Progress&) { context.poll(); });
    const StartPair chosen = Duel(table, allowance).choose_starts(starts, starts).chosen;
    return chosen.assessment.proved() ? std::optional(chosen) : std::nullopt;
}

/// Nothing if no line finishes.
std::optional<TrackSummary> check_by_search(const Track& track, const CheckOptions& options,
                                            SearchContext& context, Notebook& notebook) {
    context.check();
    const Referee referee(track);
    const FinishTable table(StateGraph(referee), context);
    context.begin("measuring the road");
    const RoadMap map(track, referee.walls(), context);
    if (std::ranges::all_of(referee.starts(),
                            [&](const State& start) { return table.moves(start) == doomed; })) {
        check_unsolvable(map, table, notebook);
        return std::nullopt;
    }

    TrackSummary summary{.line = table.best_line(referee.starts())};
    const Route route = trace_route(map, referee, summary.line);
    summary.length = route.length;
    for (const State& state : summary.line) {
        summary.top_speed = std::max(summary.top_speed, length_of(state.velocity));
    }
    summary.narrowest = check_necks(map, route, options.cars, notebook);
    summary.bends = find_bends(route.lap);
    check_shortcuts(map, route, notebook);
    check_dead_areas(map, table, route, notebook);
    check_sharpness(map, route, summary.bends, notebook);
    check_fairness(table, notebook);
    summary.race = quick_race(table, options.duel_bytes, context);
    return summary;
}

std::optional<TrackSummary> check_draft(const Draft& draft, CheckOptions options,
                                        SearchContext& context, Notebook& notebook) {
    check_start_count(draft.layout, options.cars, notebook);
    if (!draft.road) return std::nullopt;
    check_diagonal_gaps(draft.layout, *draft.road, notebook);
    if (!draft.has_errors()) {
        return check_by_search({draft.layout, *draft.road}, options, context, notebook);
    }
    if (const std::optional<Track> track = stand_in_for(draft)) {
        options.duel_bytes = 0;
        check_by_search(*track, options, context, notebook);
    } else if (draft.layout.grid() != nullptr && draft.layout.rules.touch != Touch::landing) {
        const Track unfit{draft.layout, *draft.road};
        check_dead_cells(RoadMap(unfit, Walls(unfit), context), notebook);
    }
    return std::nullopt;
}

}  // namespace

std::optional<bool> CheckReport::is_valid() const {
    if (std::ranges::count(findings, Severity::error, &Finding::severity) > 0) return false;
    return limit ? std::nullopt : std::optional(true);
}

CheckReport check(const Draft& draft, const CheckOptions& options, SearchContext& context) {
    assert(options.cars >= 1 && options.cars <= CheckOptions::most_cars);
    CheckReport report{draft.findings};
    Notebook notebook(draft, report.findings);
    try {
        if (draft.readable) report.summary = check_draft(draft, options, context, notebook);
    } catch (const LimitReached& reached) {
        report.limit = reached.limit();
    } catch (const std::bad_alloc&) {
        report.limit = Limit::memory;
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::severity);
    return report;
}

}  // namespace racetrack
