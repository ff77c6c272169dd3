#include "solver/api/racetrack.hpp"

#include <algorithm>
#include <cmath>

#include "solver/engine/engine.hpp"

namespace racetrack::api {
namespace {

// The public enumerations list their values in the order of the library's own.
template <class Public, class Own>
std::optional<Public> as(std::optional<Own> value) {
    return value ? std::optional(static_cast<Public>(*value)) : std::nullopt;
}

Vec inner(Vector vector) {
    return {vector.x, vector.y};
}

TrackRequest inner(Input input, const ReadOptions& options) {
    LoadOptions load{.format = options.format,
                     .rules = {options.rules.begin(), options.rules.end()},
                     .cell_size = options.cell_size,
                     .width = options.width};
    if (options.start) load.start = inner(*options.start);
    if (options.goal) load.goal = inner(*options.goal);
    return {std::move(input), std::move(load)};
}

Control inner(const Limits& limits) {
    if (limits.seconds && std::isnan(*limits.seconds))
        throw Error("the time limit is not a number");
    return {{limits.seconds, limits.memory_bytes, limits.threads}, limits.stop};
}

Vector outer(Vec vec) {
    return {vec.x, vec.y};
}

Line outer(const Path& path) {
    Line line;
    for (const State& state : path) line.push_back({outer(state.at), outer(state.velocity)});
    return line;
}

std::vector<Finding> outer(const std::vector<racetrack::Finding>& findings) {
    std::vector<Finding> result;
    for (const auto& [code, severity, message, at, source, cures] : findings) {
        const SourcePlace place = source.value_or(SourcePlace{});
        result.push_back({code,
                          static_cast<Severity>(severity),
                          message + in_plain_words(cures),
                          {},
                          place.line,
                          place.column});
        if (at) result.back().at = {to_squares(at->x), to_squares(at->y)};
    }
    return result;
}

/// An engine for each call, so that a `Track` holds on to no search's memory.
template <class Work>
auto with_engine(Work&& work) try {
    Engine engine;
    return work(engine);
} catch (const InputError& fault) {
    throw Error(fault.what(), outer(fault.findings()));
} catch (const RequestError& fault) {
    throw Error(fault.what() + in_plain_words(fault.cures()));
}

Report check_input(const Input& input, const CheckOptions& options, const Limits& limits) {
    return with_engine([&](Engine& engine) {
        CheckRequest request{std::make_shared<Reading>(engine.read(inner(input, options.read))),
                             options.cars, true};
        const CheckReport report = engine.run(request, inner(limits)).report;
        return Report{report.is_valid(), outer(report.findings), as<Limit>(report.limit)};
    });
}

Race run_duel(const DuelRequest& request, const Limits& limits) {
    if (request.track->track.starts.size() < 2)
        throw Error("a race needs two starts, and the track has one");
    const DuelResult result =
        with_engine([&](Engine& engine) { return engine.run(request, inner(limits)); });
    if (result.starts.pairs.empty()) return {.limit = as<Limit>(result.limit)};
    const auto [seat, moves] = result.race.assessment.value;
    return {!result.limit,
            as<Winner>(seat).value_or(Winner::draw),
            moves,
            {outer(result.race.paths[0]), outer(result.race.paths[1])},
            as<Limit>(result.limit)};
}

}  // namespace

struct Track::Data {
    explicit Data(const TrackRequest& request)
        : open(with_engine([&](Engine& engine) { return engine.open(engine.read(request)); })) {}

    TrackHandle open;
    std::vector<Finding> warnings = outer(open->findings);
};

Track Track::load(const std::string& file, const ReadOptions& options) {
    return Track(std::make_shared<Data>(inner({file}, options)));
}

Track Track::parse(std::string_view text, const ReadOptions& options) {
    return Track(std::make_shared<Data>(inner({"track", std::string(text)}, options)));
}

const std::string& Track::name() const {
    return data_->open->track.name;
}

std::vector<Vector> Track::starts() const {
    std::vector<Vector> starts;
    for (const Vec start : data_->open->track.starts) starts.push_back(outer(start));
    return starts;
}

const std::vector<Finding>& Track::warnings() const {
    return data_->warnings;
}

Solution Track::solve(const Limits& limits, std::string_view strategy) const {
    const SolveRequest request{data_->open, {{std::string(strategy)}}};
    const auto found =
        with_engine([&](Engine& engine) { return engine.run(request, inner(limits)).solution; });
    return {static_cast<Status>(found.status),
            std::max(found.moves(), 0),
            found.optimal,
            outer(found.path),
            as<Limit>(found.limit),
            found.limit ? found.stats.counters.depth + 1 : 0};
}

Race Track::duel(const Limits& limits) const {
    return run_duel({data_->open}, limits);
}

Race Track::duel(Vector first, Vector second, const Limits& limits) const {
    for (const Vector node : {first, second}) {
        if (std::ranges::count(starts(), node) == 0)
            throw Error(to_string(inner(node)) + " is none of the track's starts");
    }
    return run_duel({data_->open, {{inner(first), inner(second)}}}, limits);
}

Report check_text(std::string_view text, const CheckOptions& options, const Limits& limits) {
    return check_input({"track", std::string(text)}, options, limits);
}

Report check_file(const std::string& file, const CheckOptions& options, const Limits& limits) {
    return check_input({file}, options, limits);
}

}  // namespace racetrack::api
