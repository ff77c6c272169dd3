#include "solver/check/generator/generate.hpp"

#include <fmt/core.h>

#include <optional>

#include "solver/check/check.hpp"
#include "solver/check/generator/centre_line.hpp"
#include "solver/io/convert.hpp"
#include "solver/io/load.hpp"

namespace racetrack {
namespace {

using namespace generating;

constexpr int most_shapes = 24;
constexpr int lines_a_shape = 3;
/// Once the checks have searched this many states, warnings are put up with.
constexpr std::uint64_t most_states = 50'000'000;

void require_within(std::string_view name, int value, int least, int most) {
    if (value >= least && value <= most) return;
    throw RequestError(
        fmt::format("the {} is {}; choose one from {} to {}", name, value, least, most));
}

void require_possible(const GenerateOptions& options) {
    require_within("width", options.width, GenerateOptions::least_width,
                   GenerateOptions::most_width);
    require_within("twistiness", options.twistiness, 0, GenerateOptions::most_twistiness);
    const auto [shorter, longer] = std::minmax(options.size.x, options.size.y);
    if (longer > GenerateOptions::longest_side) {
        throw RequestError(fmt::format("a side of {} squares is past the limit of {}", longer,
                                       GenerateOptions::longest_side));
    }
    if (const int least = shortest_side(options.width); shorter < least) {
        throw RequestError(fmt::format(
            "a circuit {} squares wide does not fit on {}x{}; choose a size of at least {}x{}{}",
            options.width, options.size.x, options.size.y, least, least,
            shorter >= shortest_side(GenerateOptions::least_width) ? ", or a smaller width" : ""));
    }
}

/// A centre line is always designed with its home straight on top; this lays it on the paper.
struct Placement {
    bool is_transposed = false;
    bool is_mirrored = false;
    bool is_upside_down = false;

    Vec designed_size(Vec paper) const { return is_transposed ? Vec{paper.y, paper.x} : paper; }
    Point on(Vec paper, Spot spot) const {
        Point point = round_to_point(spot.x, spot.y);
        const Point corner = to_point(designed_size(paper));
        if (is_mirrored) point.x = corner.x - point.x;
        if (is_upside_down) point.y = corner.y - point.y;
        return is_transposed ? Point{point.y, point.x} : point;
    }
};

/// The finish line is `share` of the way down the home straight.
Layout layout_of(const CentreLine& centre, double share, const Placement& placement,
                 const GenerateOptions& options) {
    const auto placed = [&](Spot spot) { return placement.on(options.size, spot); };
    const double half = options.width / 2.0;
    Outline outline;
    for (const double offset : {half, -half}) {
        Polyline& wall = outline.walls.emplace_back();
        for (const Spot spot : edge_of(centre, offset)) wall.push_back(placed(spot));
        wall.erase(std::unique(wall.begin(), wall.end()), wall.end());
        wall.push_back(wall.front());
    }
    const Straight& home = centre.straights.front();
    const Spot middle{std::round(home.from.x + (home.to.x - home.from.x) * share), home.from.y};
    return {
        .name = fmt::format("Circuit {}", options.seed),
        .shape = std::move(outline),
        .finish_line = Line::facing(placed(middle - Spot{0, half}), placed(middle + Spot{0, half}),
                                    placed(middle + Spot{1, 0}) - placed(middle))};
}

}  // namespace

Generated generate(const GenerateOptions& options, SearchContext& context) {
    require_possible(options);
    Random random(options.seed);
    // As a grid, the narrowest road is single file wherever it slants.
    const int cars = options.width > GenerateOptions::least_width ? 2 : 1;
    std::optional<Generated> best;
    std::size_t fewest_warnings = 0;
    std::uint64_t states = 0;
    const auto is_content = [&] { return best && (fewest_warnings == 0 || states > most_states); };
    // False for a track with errors, or once the warnings are no fewer than the best's.
    const auto passes = [&](Layout layout, Track& track, std::size_t& warnings) {
        Draft draft = make_draft(std::move(layout));
        context.counters = {};
        const CheckReport report = check(draft, {.cars = cars, .duel_bytes = 0}, context);
        if (report.limit) throw LimitReached(*report.limit);
        states += context.counters.expanded;
        warnings += report.findings.size();
        if (!report.summary || (best && warnings >= fewest_warnings)) return false;
        track = make_track(std::move(draft));
        return true;
    };

    for (int shape = 0; shape < most_shapes && !is_content(); ++shape) {
        const Placement placement{random.toss(), random.toss(), random.toss()};
        const CentreLine centre = design_centre_line(placement.designed_size(options.size),
                                                     options.width, options.twistiness, random);
        for (int line = 0; line < lines_a_shape && !is_content(); ++line) {
            Generated candidate;
            std::size_t warnings = 0;
            Layout layout = layout_of(centre, random.between(0.25, 0.6), placement, options);
            if (!passes(std::move(layout), candidate.outline, warnings)) continue;
            try {
                if (!passes(to_grid(candidate.outline).track, candidate.grid, warnings)) continue;
            } catch (const InputError&) {
                continue;  // It has no grid.
            }
            best = std::move(candidate);
            fewest_warnings = warnings;
        }
    }
    if (!best) throw RequestError("no circuit was found; try a larger size or another seed");
    return std::move(*best);
}

}  // namespace racetrack
