

#include "tools/cli/command.hpp"
#include "tools/cli/review_text.hpp"

namespace racetrack::cli {
namespace {

struct ReviewCommand {
    TrackArgument track;
    std::string game_file;
    Control limits;
    DrawOption picture;

    void declare(Options& options) {
        picture.declare(options, "the game beside the best line");
        track.declare(options);
        add_argument(options, "GAME", game_file,
                     "A saved game, or a list with one x,y a line; - for standard input");
        declare_limits(
            options, limits,
            fmt::format("Search; without a time limit, each position of a race gets {} s",
                        ReviewRequest::position_seconds));
    }

    Exit run(Engine& engine, Console& console) {
        picture.check({track.file, game_file});
        const OpenGame game =
            engine.open(GameRequest{picture.showing_errors(engine, track), game_input(game_file)});
        const Search search(limits);
        const ReviewResult result = engine.run(ReviewRequest{game}, search);

        const Review& review = result.review;
        console.print_heading(*game.track, headline(result));
        if (review.optimum) console.print(fmt::format("Optimum: {}\n\n", *review.optimum));
        // For a long game, the text and the JSON each take more memory than the search.
        if (!console.wants_json()) console.print(review_text(review, console));
        if (result.limit == Limit::time && review.race) {
            console.print(fmt::format(
                "\nThe review is incomplete: a position needed more than {}.\n"
                "A larger --time-limit SECONDS, which all positions share, allows more.\n",
                search.limits.seconds ? "its share of the time"
                                      : as_duration(ReviewRequest::position_seconds)));
        } else if (result.limit) {
            console.print(review.is_rated ? "\nThe review is incomplete.\n"
                                          : "\nThe moves are refereed, but not rated.\n");
            console.print(search.explain(*result.limit, result.stats));
        }
        if (!search.stop.stop_requested()) picture.write(engine, result);
        if (console.wants_json()) console.report(json_of(result));
        if (game.match.illegality()) return Exit::answer_is_no;
        return result.limit ? Exit::limit : Exit::done;
    }
};

}  // namespace

Command review_command() {
    return make_command<ReviewCommand>(
        "review", "Referee a game, and tell what each move cost",
        {"racetrack solve tracks/oval.track --save lap.json",
         "racetrack review tracks/oval.track lap.json --draw review.svg",
         R"(printf '15,1\n16,1\n18,1\n' | racetrack review tracks/oval.track -)",
         R"(printf '1,0\n2,0\n3,1\n' | racetrack review tracks/oval.track - --start 15,1)"});
}

}  // namespace racetrack::cli
