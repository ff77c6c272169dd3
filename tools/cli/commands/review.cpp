#include "tools/json/review.hpp"

#include <fmt/core.h>

#include "solver/draw/review_picture.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/game_file.hpp"
#include "tools/cli/line_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/review_text.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

// Without --time-limit.
constexpr double position_seconds = 2;

draw::DrivenLine line_of(const Referee& referee, const Review& review, int seat) {
    const ReviewedCar& car = review.cars[seat];
    draw::DrivenLine line{.path = car.path, .best = car.best_line};
    for (const ReviewedMove& move : review.moves) {
        if (move.ply.seat != seat || !move.better) continue;
        // A move that ends the line has the cross for its mark.
        const std::string label = fmt::format("{}{}", move.ply.move, symbol_of(move.grade));
        line.slips.push_back({move.ply.move, move.ply.turn.survives() ? label : "", move.better});
    }
    if (!car.incident) {
        line.last_move_dashed = overshoots(referee, car.path);
        return line;
    }
    line.contact = car.incident->at;
    line.contact_label = fmt::format("{}: {}", car.incident->move, car.incident->rule);
    line.last_move_dashed = car.incident->move > 0 && car.incident->move < std::ssize(car.path);
    // A slip of the pen far off the track would shrink the picture to nothing.
    const Box near = referee.track().bounds().grown(8);
    if (car.status == GameStatus::illegal && !near.contains(car.path.back().at)) {
        line.path.pop_back();
        std::erase_if(line.slips, [](const draw::Slip& slip) { return slip.label.empty(); });
        line.last_move_dashed = false;
        line.contact.reset();
        if (!line.path.empty()) line.contact = to_point(line.path.back().at);
    }
    return line;
}

draw::Scene scene_of(const OpenTrack& opened, const Referee& referee, const Review& review) {
    std::vector<draw::DrivenLine> lines{line_of(referee, review, 0)};
    if (review.cars.size() == 2) lines.push_back(line_of(referee, review, 1));
    return draw::review_sheet(opened.track, lines, opened.medium)
        .finish(opened.title(),
                fmt::format("{} · {}", review_verdict(review), opened.conditions()));
}

struct ReviewGame {
    TrackOptions track;
    std::string game_file;
    SearchLimits limits;
    DrawOption picture;

    void declare(Options& options) {
        picture.declare(options, "the game beside the best line");
        track.declare(options, picture);
        options.argument(
            "GAME", "A saved game, or a list with one x,y a line; - for standard input", game_file);
        declare_search_options(
            options, limits,
            {.time_limit = fmt::format(
                 "Give up after this long; without it, each position of a race gets {} s",
                 position_seconds)});
    }

    Exit run(Console& console) const {
        picture.check({track.file, game_file});
        const OpenGame open = open_game(track, game_file);
        const OpenTrack& opened = open.opened;
        Search search(limits);
        const Referee referee(opened.track);
        const Review result = review(referee, open.game, search.context(), position_seconds);
        log::end_progress();

        console.print(console.styled(opened.title() + ": " + review_verdict(result), Tint::bold) +
                      '\n' + opened.summary());
        if (result.optimum) console.print(fmt::format("Optimum: {}\n", *result.optimum));
        // For a long game, the text and the JSON each take more memory than the search.
        if (!console.wants_json()) console.print('\n' + review_text(referee, result, console));
        if (result.limit == Limit::time && result.race) {
            console.print(fmt::format(
                "\nThe review is incomplete: a position needed more than {}.\n"
                "A larger --time-limit SECONDS, which all positions share, allows more.\n",
                limits.seconds ? "its share of the time" : as_duration(position_seconds)));
        } else if (result.limit) {
            console.print(result.is_rated ? "\nThe review is incomplete.\n"
                                          : "\nThe moves are refereed, but not rated.\n");
            // How deep the count of moves got says nothing about this game.
            search.context().counters.depth = 0;
            console.print(search.explain(*result.limit));
        }
        if (picture.wanted() && !search.token().stop_requested())
            picture.write(scene_of(opened, referee, result));
        if (console.wants_json()) console.report(opened.described(json::of(result)));
        if (result.status == GameStatus::illegal) return Exit::answer_is_no;
        return result.limit ? Exit::limit : Exit::done;
    }
};

}  // namespace

Command review_command() {
    return make_command<ReviewGame>(
        "review", "Referee a game, and tell what each move cost",
        {"racetrack solve tracks/oval.track --save lap.json",
         "racetrack review tracks/oval.track lap.json --draw review.svg",
         R"(printf '15,1\n16,1\n18,1\n' | racetrack review tracks/oval.track -)",
         R"(printf '1,0\n2,0\n3,1\n' | racetrack review tracks/oval.track - --start 15,1)"});
}

}  // namespace racetrack::cli
