#include "racetrack/api/racetrack.hpp"

#include <fmt/core.h>

#include "racetrack/analysis/check.hpp"
#include "racetrack/duel/duel.hpp"
#include "racetrack/load/load.hpp"
#include "racetrack/search/solve.hpp"
#include "racetrack/track/printable.hpp"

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

Severity outer(racetrack::Severity severity) {
    if (severity == racetrack::Severity::error) return Severity::error;
    return severity == racetrack::Severity::warning ? Severity::warning : Severity::note;
}

std::vector<Finding> outer(const std::vector<racetrack::Finding>& findings) {
    std::vector<Finding> result;
    for (const auto& [code, severity, message, at, source] : findings) {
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
    throw Error(fault.what());
}

Report check_draft(const Draft& draft, const Limits& limits, int cars) {
    if (cars < 1 || cars > CheckOptions::most_cars)
        throw Error(fmt::format("cars must be from 1 to {}", CheckOptions::most_cars));
    SearchContext context = context_for(limits);
    const CheckReport report = check(draft, {.cars = cars, .duel_bytes = 0}, context);
    return {report.is_valid(), outer(report.findings)};
}

Race run_duel(const Referee& referee, std::span<const State> firsts, std::span<const State> seconds,
              const Limits& limits) try {
    SearchContext context = context_for(limits);
    const FinishTable table(StateGraph(referee), context);
    Duel duel(table, context);
    const PlayedRace race = duel.play_out(duel.choose_starts(firsts, seconds));
    const auto [seat, moves] = race.assessment.value;
    const Winner winner = !seat ? Winner::draw : (*seat == 0 ? Winner::first : Winner::second);
    return {race.assessment.proved(), winner, moves, {outer(race.paths[0]), outer(race.paths[1])}};
} catch (const LimitReached&) {
    return {};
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
    const Strategy* known = find_strategy(strategy);
    if (known == nullptr) throw Error("there is no strategy \"" + printable(strategy) + '"');
    SearchContext context = context_for(limits);
    const auto found = racetrack::solve(StateGraph(data_->referee), *known, context);
    return {outer(found.status), std::max(found.moves(), 0), found.optimal, outer(found.path)};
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

Report check_text(std::string_view text, const ReadOptions& options, const Limits& limits,
                  int cars) {
    return with_public_errors([&] {
        return check_draft(parse_draft(std::string(text), text_name, inner(options)), limits, cars);
    });
}

Report check_file(const std::string& file, const ReadOptions& options, const Limits& limits,
                  int cars) {
    return with_public_errors(
        [&] { return check_draft(read_draft(file, inner(options)), limits, cars); });
}

}  // namespace racetrack::api
