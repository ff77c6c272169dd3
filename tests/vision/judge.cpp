#include "tests/vision/judge.hpp"

#include <fmt/core.h>

#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"
#include "solver/vision/curve.hpp"

namespace racetrack::testing {
namespace {

using picture::Curve;

struct Shape {
    std::vector<Curve> walls;
    Span finish;

    explicit Shape(const Layout& layout) {
        const auto spot = [](Point point) { return picture::spot_of(point); };
        for (const Polyline& wall : layout.outline()->walls) {
            std::ranges::transform(wall, std::back_inserter(walls.emplace_back()), spot);
        }
        const Line& line = layout.finish_line.value();
        finish = {spot(line.from), spot(line.to)};
    }

    template <class Move>
    void move(const Move& moved) {
        for (Curve& wall : walls) std::ranges::transform(wall, wall.begin(), moved);
        finish = {moved(finish.from), moved(finish.to)};
    }
};

double farthest(const Shape& from, const Shape& to) {
    double most = 0;
    for (const Curve& wall : from.walls) {
        for (const Spot spot : wall) {
            double least = 1e9;
            for (const Curve& other : to.walls)
                least = std::min(least, picture::nearest_on(other, spot).distance);
            most = std::max(most, least);
        }
    }
    return most;
}

}  // namespace

Draft read_photo(const std::string& bytes, const PictureOptions& options) {
    Draft draft = read_picture(decode_image(bytes, "photo.jpg"), "photo.jpg", options).draft;
    if (draft.readable) validate(draft);
    return draft;
}

std::string findings_of(const Draft& draft) {
    return InputError(draft.file, draft.findings).what();
}

std::vector<Vec> best_line(const Track& track) {
    SearchContext context({.threads = 1});
    std::vector<Vec> nodes;
    for (const State& state : solve(Referee(track), context).path) nodes.push_back(state.at);
    return nodes;
}

Verdict judge(const Draft& read, const Layout& truth) {
    if (read.has_errors()) return {.why = findings_of(read)};
    const Shape drawn(truth);
    Shape seen(read.layout);
    // The finish lines give the turn and the shift. If they are not the same, the walls will
    // differ.
    for (int turn = 0; turn < 4 && dot(seen.finish.direction(), drawn.finish.direction()) < 0.75;
         ++turn) {
        seen.move([](Spot spot) { return spot.turned(); });
    }
    const Spot shift = drawn.finish.middle() - seen.finish.middle();
    seen.move([&](Spot spot) { return spot + Spot{std::round(shift.x), std::round(shift.y)}; });

    const double error = std::max(farthest(seen, drawn), farthest(drawn, seen));
    const auto moves = std::ssize(best_line(make_track(read))) - 1;
    const auto true_moves = std::ssize(best_line(make_track(make_draft(truth)))) - 1;
    const bool is_right = error <= 0.25 && std::abs(moves - true_moves) <= 1 &&
                          (drawn.finish.middle() - seen.finish.middle()).length() <= 0.25;
    return {is_right ? Verdict::Kind::right : Verdict::Kind::misread, error,
            fmt::format("walls within {:.2f} squares; {} moves for {}", error, moves, true_moves)};
}

}  // namespace racetrack::testing
