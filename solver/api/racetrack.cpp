#include "solver/api/racetrack.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/check/check.hpp"
#include "solver/io/load.hpp"
#include "solver/race/duel.hpp"
#include "solver/search/solve.hpp"
#include "solver/track/printable.hpp"

namespace racetrack::api {
namespace {

const std::string text_name = "track";

Vec inner(Vector vector) {
    return {vector.x, vector.y};
}

LoadOptions inner(const ReadOptions& options) {
    LoadOptions load{.format = options.format,
                     .rules = {options.rules.begin(), options.rules.end()},
                     .cell_size = options.cell_size,
                     .width = options.width};
    if (options.start) load.start = inner(*options.start);
    if (options.goal) load.goal = inner(*options.goal);
    return load;
}

SearchContext context_for(const Limits& limits) {
    if (limits.seconds && std::isnan(*limits.seconds))
        throw Error("the time limit is not a number");
    return SearchContext({limits.seconds, limits.memory_bytes, limits.threads}, limits.stop);
}

Vector outer(Vec vec) {
    return {vec.x, vec.y};
}

Line outer(const Path& path) {
    Line line;
    for (const State& state : path) line.push_back({outer(state.at), outer(state.velocity)});
    return line;
}

Status outer(racetrack::Status status) {
    if (status == racetrack::Status::solved) return Status::solved;
    return status == racetrack::Status::unsolvable ? Status::unsolvable : Status::limit;
}

std::optional<Limit> outer(std::optional<racetrack::Limit> limit) {
    if (!limit) return std::nullopt;
    if (limit == racetrack::Limit::time) return Limit::time;
    if (limit == racetrack::Limit::memory) return Limit::memory;
    return limit == racetrack::Limit::stopped ? Limit::stopped : Limit::gave_up;
}

Severity outer(racetrack::Severity severity) {
    if (severity == racetrack::Severity::error) return Severity::error;
    return severity == racetrack::Severity::warning ? Severity::warning : Severity::note;
}

std::vector<Finding> outer(const std::vector<racetrack::Finding>& findings) {
    std::vector<Finding> result;
    for (const auto& [code, severity, message, at, source, cures] : findings) {
        Finding& finding = result.emplace_back(Finding{code, outer(severity), message});
        constexpr double square = units_per_square;
        if (at)
            finding.at = {
                {static_cast<double>(at->x) / square, static_cast<double>(at->y) / square}};
        if (source)
            std::tie(finding.line, finding.column) = std::pair(source->line, source->column);
    }
    return result;
}

template <class Work>
auto with_public_errors(Work&& work) try {
    return work();
} catch (const InputError& fault) {
    throw Error(fault.what(), outer(fault.findings()));
}

Report check_draft(const Draft& draft, const Limits& limits, int cars) {
    constexpr int most_cars = racetrack::CheckOptions::most_cars;
    if (cars < 1 || cars > most_cars)
        throw Error(fmt::format("cars must be from 1 to {}", most_cars));
    SearchContext context = context_for(limits);
    const CheckReport report = check(draft, {.cars = cars, .duel_bytes = 0}, context);
    return {report.is_valid(), outer(report.findings), outer(report.limit)};
}

Race run_duel(const Referee& referee, std::span<const State> firsts, std::span<const State> seconds,
              const Limits& limits) try {
    SearchContext context = context_for(limits);
    const FinishTable table(StateGraph(referee), context);
    Duel duel(table, context);
    const PlayedRace race = duel.play_out(duel.choose_starts(firsts, seconds));
    const auto [seat, moves] = race.assessment.value;
    const Winner winner = !seat ? Winner::draw : (*seat == 0 ? Winner::first : Winner::second);
    return {race.assessment.proved(),
            winner,
            moves,
            {outer(race.paths[0]), outer(race.paths[1])},
            outer(race.assessment.limit)};
} catch (const LimitReached& reached) {
    return {.limit = outer(reached.limit())};
}

std::pair<const Strategy*, SearchOptions> strategy_named(std::string_view name) {
    const std::size_t colon = name.find(':');
    const Strategy* strategy = find_strategy(name.substr(0, colon));
    if (strategy != nullptr && colon == std::string_view::npos) return {strategy, {}};
    if (strategy != nullptr && !strategy->default_heuristic.empty()) {
        if (const HeuristicKind* heuristic = find_heuristic(name.substr(colon + 1)))
            return {strategy, {.heuristic = heuristic}};
    }
    throw Error("there is no strategy \"" + printable(name) + '"');
}

}  // namespace

struct Track::Data {
    explicit Data(Draft draft)
        : warnings(outer(draft.findings)), track(make_track(std::move(draft))), referee(track) {}

    std::span<const State> start_on(Vector node) const {
        const auto start = std::ranges::find(referee.starts(), inner(node), &State::at);
        if (start == referee.starts().end())
            throw Error(to_string(inner(node)) + " is none of the track's starts");
        return {start, 1};
    }

    std::vector<Finding> warnings;
    racetrack::Track track;
    Referee referee;
};

Track Track::load(const std::string& file, const ReadOptions& options) {
    return with_public_errors(
        [&] { return Track(std::make_shared<Data>(read_draft(file, inner(options)))); });
}

Track Track::parse(std::string_view text, const ReadOptions& options) {
    return with_public_errors([&] {
        return Track(
            std::make_shared<Data>(parse_draft(std::string(text), text_name, inner(options))));
    });
}

const std::string& Track::name() const {
    return data_->track.name;
}

std::vector<Vector> Track::starts() const {
    std::vector<Vector> starts;
    for (const Vec start : data_->track.starts) starts.push_back(outer(start));
    return starts;
}

const std::vector<Finding>& Track::warnings() const {
    return data_->warnings;
}

Solution Track::solve(const Limits& limits, std::string_view strategy) const {
    const auto [known, options] = strategy_named(strategy);
    SearchContext context = context_for(limits);
    const auto found = racetrack::solve(StateGraph(data_->referee), *known, context, options);
    return {outer(found.status), std::max(found.moves(), 0),
            found.optimal,       outer(found.path),
            outer(found.limit),  found.limit ? found.stats.counters.depth + 1 : 0};
}

Race Track::duel(const Limits& limits) const {
    const auto starts = data_->referee.starts();
    if (starts.size() < 2) throw Error("a race needs two starts, and the track has one");
    return run_duel(data_->referee, starts, starts, limits);
}

Race Track::duel(Vector first, Vector second, const Limits& limits) const {
    if (first == second) throw Error("both cars would start on " + to_string(inner(first)));
    return run_duel(data_->referee, data_->start_on(first), data_->start_on(second), limits);
}

Report check_text(std::string_view text, const CheckOptions& options, const Limits& limits) {
    return with_public_errors([&] {
        return check_draft(parse_draft(std::string(text), text_name, inner(options.read)), limits,
                           options.cars);
    });
}

Report check_file(const std::string& file, const CheckOptions& options, const Limits& limits) {
    return with_public_errors(
        [&] { return check_draft(read_draft(file, inner(options.read)), limits, options.cars); });
}

}  // namespace racetrack::api
