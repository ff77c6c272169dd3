#include "tools/cli/command.hpp"
#include "tools/cli/review_text.hpp"

namespace racetrack::cli {

Exit run_review(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {
        "racetrack solve tracks/oval.track --save lap.json",
        "racetrack review lap.json --draw review.svg",
        R"(printf '15,1\n16,1\n18,1\n' | racetrack review tracks/oval.track -)",
        R"(printf '1,0\n2,0\n3,1\n' | racetrack review tracks/oval.track - --start 15,1)"};
    options.main_options = {"draw", "start", "all-moves", "json"};
    DrawOption picture(options, "the game beside the best line");
    GameRequest request;
    request.declare(options);
    MoveListOption list(options);
    TrackArgument track(options);
    std::string game_file;
    options.add("GAME", game_file, types::file_name(),
                "A saved game, or a list with one x,y a line; - for standard input. A saved game "
                "can also stand alone, as the TRACK");
    LimitOptions limits(
        options, fmt::format("Search; without a time limit, each position of a race gets {} s",
                             ReviewRequest::position_seconds));
    options.parse();

    const Watch watch(limits);
    picture.check({track.file, game_file});
    request.track = picture.showing_errors(engine, track);
    request.game = game_input(game_file);
    const OpenGame game = engine.open(request);
    const Search search(watch.rest());
    const ReviewResult result = engine.run(ReviewRequest{game}, search);

    const Review& review = result.review;
    console.print_heading(*game.track, headline(result));
    if (review.optimum) console.print(fmt::format("Optimum: {}\n\n", *review.optimum));
    // For a long game, the text and the JSON each take more memory than the search.
    if (!console.wants_json()) print_review(result, list, console);
    if (result.limit == Limit::time && review.race) {
        console.print(
            fmt::format("\nThe review is incomplete: a position needed more than {}.\n"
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

}  // namespace racetrack::cli
