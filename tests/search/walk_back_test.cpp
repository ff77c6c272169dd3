// Finding the line again, once a search knows how long it is.
#include <gtest/gtest.h>

#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

Track ring_with_checkpoints_in_one_place(int count) {
    std::string checkpoints;
    for (int i = 0; i < count; ++i) {
        checkpoints += i == 0 ? "" : ",";
        checkpoints += R"({"from": [7, 0.3], "to": [7, 3.8], "heading": [1, 0]})";
    }
    return make_track(parse_draft(R"({
        "walls": [[[0.5, 0.5], [12.5, 0.5], [12.5, 12.5], [0.5, 12.5], [0.5, 0.5]],
                  [[3.5, 3.5], [9.5, 3.5], [9.5, 9.5], [3.5, 9.5], [3.5, 3.5]]],
        "finish": {"from": [5, 0.3], "to": [5, 3.8], "heading": [1, 0]},
        "rules": {"checkpoints": "any"}, "checkpoints": [)" +
                                      checkpoints + "]}",
                                  "ring"));
}

TEST(WalkBack, PassesEveryCheckpointInOneMove) {
    const auto optimum = [](int checkpoints) {
        const Track track = ring_with_checkpoints_in_one_place(checkpoints);
        const Referee referee(track);
        SearchContext context;
        const Solution solution = solve(referee, context);
        EXPECT_TRUE(referee.is_finishing_line(solution.path));
        return solution.moves();
    };
    EXPECT_EQ(optimum(limits::checkpoints_in_any_order), optimum(1));
}

TEST(WalkBack, CanBeStopped) {
    const Track track = make_track(parse_draft("S...F", "straight"));
    const Referee referee(track);
    const State end = referee.move(referee.starts().front(), {1, 0}).next;
    const std::stop_source stop;
    const SearchContext context({}, stop.get_token());
    const auto walk = [&] {
        return line_to(StateGraph(referee), context, end, 1, [](const State&) { return 0; });
    };
    EXPECT_EQ(walk().size(), 2);
    stop.request_stop();
    EXPECT_THROW(walk(), LimitReached);
}

}  // namespace
}  // namespace racetrack
