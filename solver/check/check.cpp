#include "solver/check/check.hpp"

#include <fmt/core.h>

#include <cassert>
#include <new>

#include "solver/check/checks.hpp"

namespace racetrack {
namespace {

using namespace checking;

void check_start_count(const Layout& layout, int cars, FindingList& found) {
    const auto count = std::ssize(layout.starts);
    if (count == 0 || count >= cars) return;
    found.add("too-few-starts", to_point(layout.starts.front()),
              fmt::format("{} cars need a start each, but the track has {}; add {} more beside {}",
                          cars, count, cars - count, to_string(layout.starts.front())));
}

void check_fairness(const FinishTable& table, FindingList& found) {
    const auto moves = [&](const State& start) { return table.moves(start); };
    const auto starts = table.graph().roots();
    const State& best = *std::ranges::min_element(starts, {}, moves);
    const State& worst = *std::ranges::max_element(starts, {}, moves);
    if (moves(best) == moves(worst)) return;
    const std::string fate =
        moves(worst) == doomed ? "cannot finish at all" : fmt::format("needs {}", moves(worst));
    found.add("unfair-start", to_point(worst.at),
              fmt::format("the best lap from {} takes {} move{}, but a car from {} {}; move or "
                          "drop the slower starts, or shift the finish",
                          to_string(best.at), moves(best), moves(best) == 1 ? "" : "s",
                          to_string(worst.at), fate));
}

void check_sharpness(const RoadMap& map, const Route& route, std::span<const Bend> bends,
                     FindingList& found) {
    if (std::ranges::any_of(bends, &Bend::is_sharp)) return;
    const Vec middle = map.at(route.nodes[route.nodes.size() / 2]);
    found.add("no-sharp-turn", to_point(middle),
              fmt::format("the best line never has to turn sharply; add a hairpin or a tight "
                          "corner, near {} for one",
                          to_string(middle)));
}

/// Sets `race` if the winner can be proved. Says why, unless the moves are proved too.
std::optional<NoDuel> quick_race(const FinishTable& table, std::size_t bytes,
                                 SearchContext& context, std::optional<StartPair>& race) {
    // The proof begins by listing every state's moves, and asks about every pair of starts.
    constexpr std::size_t least_bytes_a_state = 48;
    constexpr std::uint64_t most_work = 22 << 20;  // Under a second.
    const auto starts = table.graph().roots();
    if (starts.size() < 2) return NoDuel::one_start;
    if (bytes == 0) return NoDuel::not_asked;
    if (starts.size() > TrackSummary::most_duel_starts) return NoDuel::many_starts;
    bytes = std::min(bytes, context.memory().limit() - context.memory().used());
    if (table.reachable_states() > bytes / least_bytes_a_state) return NoDuel::limit;
    SearchContext allowance({.memory_bytes = bytes, .threads = 1}, {},
                            [&](const Progress&) { context.poll(); });
    StartPair chosen{.assessment = {.limit = Limit::memory}};
    limit_of(
        [&] { chosen = Duel(table, allowance, {most_work}).choose_starts(starts, starts).chosen; });
    context.check();
    if (chosen.assessment.winner_proved()) race = chosen;
    return chosen.assessment.proved() ? std::nullopt : std::optional(NoDuel::limit);
}

/// Nothing if no line finishes.
std::optional<TrackSummary> check_by_search(const Track& track, const CheckOptions& options,
                                            SearchContext& context, FindingList& found) {
    context.check();
    const Referee referee(track);
    const FinishTable table(StateGraph(referee), context);
    context.begin("measuring the road");
    const RoadMap map(track, referee.walls(), context);
    if (std::ranges::all_of(referee.starts(),
                            [&](const State& start) { return table.moves(start) == doomed; })) {
        check_unsolvable(map, table, found);
        return std::nullopt;
    }

    TrackSummary summary{.line = table.best_line(referee.starts())};
    const Route route = trace_route(map, referee, summary.line);
    summary.length = route.length;
    for (const State& state : summary.line) {
        summary.top_speed = std::max(summary.top_speed, magnitude(state.velocity));
    }
    summary.narrowest = check_necks(map, route, options.cars, found);
    summary.bends = find_bends(route.lap);
    check_checkpoints(map, referee, route, found);
    check_shortcuts(map, route, found);
    check_dead_areas(map, table, route, found);
    check_sharpness(map, route, summary.bends, found);
    check_fairness(table, found);
    summary.no_duel = quick_race(table, options.duel_bytes, context, summary.race);
    return summary;
}

std::optional<TrackSummary> check_draft(const Draft& draft, CheckOptions options,
                                        SearchContext& context, FindingList& found) {
    check_start_count(draft.layout, options.cars, found);
    if (!draft.road) return std::nullopt;
    check_diagonal_gaps(draft.layout, *draft.road, found);
    if (!draft.has_errors()) {
        return check_by_search({draft.layout, *draft.road}, options, context, found);
    }
    if (const std::optional<Track> track = repaired(draft)) {
        options.duel_bytes = 0;
        check_by_search(*track, options, context, found);
    } else if (draft.layout.grid() != nullptr && draft.layout.rules.touch != Touch::landing) {
        const Track unfit{draft.layout, *draft.road};
        check_dead_cells(RoadMap(unfit, Walls(unfit), context), found);
    }
    return std::nullopt;
}

}  // namespace

void checking::FindingList::add(const std::string& code, Point at, std::string message,
                                Severity severity) {
    if (is_full(code)) return;
    findings.push_back(
        {code, severity, std::move(message), at, draft.place_of(ceil_node(at - half_cell))});
    if (is_full(code)) findings.back() = {code, Severity::note, "more of this kind are not listed"};
}

std::optional<bool> CheckReport::is_valid() const {
    if (std::ranges::count(findings, Severity::error, &Finding::severity) > 0) return false;
    return limit ? std::nullopt : std::optional(true);
}

CheckReport check(const Draft& draft, const CheckOptions& options, SearchContext& context) {
    assert(options.cars >= 1 && options.cars <= CheckOptions::most_cars);
    CheckReport report{draft.findings};
    FindingList found{draft, report.findings};
    try {
        if (draft.readable) report.summary = check_draft(draft, options, context, found);
    } catch (const LimitReached& reached) {
        report.limit = reached.limit();
    } catch (const std::bad_alloc&) {
        report.limit = Limit::memory;
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::severity);
    return report;
}

}  // namespace racetrack
