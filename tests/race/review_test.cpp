#include "solver/race/review.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "solver/io/convert.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/io/load.hpp"
#include "solver/race/duel.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_solver.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

Track track_of(std::string_view text, const LoadOptions& options = {}) {
    return make_track(parse_draft(std::string(text), "track", options));
}

Game settled(const Referee& referee, std::string_view list, std::optional<Vec> start = {}) {
    std::vector<Finding> findings;
    return settle(referee, std::get<TypedGame>(parse_game(list, "game", start)), "game", findings);
}

Review review(const Referee& referee, const Game& game, SearchContext& context,
              std::optional<double> position_seconds = {}) {
    const FinishTable table(StateGraph(referee), context);
    Duel duel(table, context);
    Review result(replay(referee, game));
    rate(result, duel, context, position_seconds);
    return result;
}

/// Its match has lost its referee.
Review reviewed(const Track& track, std::string_view list) {
    const Referee referee(track);
    SearchContext context;
    return review(referee, settled(referee, list), context);
}

/// Mostly moves that the car survives.
Game random_game(const Referee& referee, int cars, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Game game;
    Position position;
    for (int seat = 0; seat < cars; ++seat) {
        position.cars.emplace_back(referee.starts()[(seed + seat) % referee.starts().size()]);
        game.cars.push_back({position.cars[seat]->at});
    }
    for (int tries = 0; tries < 60 && !position.is_decided(); ++tries) {
        const Turn turn = take_turn(referee, position, all_accelerations[random() % 9]);
        if (turn.verdict.outcome == Outcome::illegal) continue;
        if (!turn.survives() && random() % 10 != 0) continue;
        game.cars[position.to_move].push_back(turn.verdict.next.at);
        position = turn.after;
    }
    return game;
}

/// For each node, whether a car there can finish or drive for ever.
std::vector<bool> can_avoid_a_crash(const NaiveSolution& naive) {
    std::vector<bool> can(naive.nodes.size(), true);
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t i = 0; i < can.size(); ++i) {
            const NaiveNode& node = naive.nodes[i];
            if (!can[i] || node.finishing_moves > 0) continue;
            can[i] = std::ranges::any_of(node.next, [&](int next) -> bool { return can[next]; });
            changed |= !can[i];
        }
    }
    return can;
}

TEST(Fingerprint, NeverChanges) {
    EXPECT_EQ(fingerprint(load_track(case_path("solve/ring.track"))), "bca96a85e359f28d");
    EXPECT_EQ(fingerprint(track_of("S.1.2.F")), "b195ed5285dba27c");
    EXPECT_EQ(fingerprint(load_track(case_path("games/box.json"))), "d12bf6571768cbef");
}

TEST(Fingerprint, DependsOnWallsAndGatesAlone) {
    const Track ring = load_track(case_path("solve/ring.track"));
    EXPECT_EQ(fingerprint(to_outline(ring).track), fingerprint(ring));
    const std::string plain = fingerprint(track_of("S.1.2.F"));
    EXPECT_EQ(fingerprint(track_of("name: A\nlaps: 2\n.S1.2.F#\n########")), plain);
    for (const char* other : {"S.2.1.F", "S.1.2F.", "S.1.2.F.", "S.1...F", "#S.1.2.F"}) {
        EXPECT_NE(fingerprint(track_of(other)), plain) << other;
    }

    Layout box = load_track(case_path("games/box.json"));
    const std::string before = fingerprint(box);
    auto& walls = std::get<Outline>(box.shape).walls;
    std::ranges::reverse(walls);
    std::ranges::reverse(walls.front());
    EXPECT_EQ(fingerprint(box), before);
    ++walls.front()[1].x;
    EXPECT_NE(fingerprint(box), before);
}

TEST(Settle, GivesLoneNodesToTheCarThatCanMove) {
    const Track track = track_of("S.......F\nS.......F");
    const Referee referee(track);
    EXPECT_EQ(settled(referee, "0,0 0,1\n1,0"), (Game{{{{0, 0}, {1, 0}}, {{0, 1}}}}));
    EXPECT_EQ(settled(referee, "0,0 0,1\n0,-1 1,1\n3,1"),
              (Game{{{{0, 0}, {0, -1}}, {{0, 1}, {1, 1}, {3, 1}}}}));
    EXPECT_EQ(settled(referee, "0,0 0,1\n1,0 1,0\n3,0\n6,0"),
              (Game{{{{0, 0}, {1, 0}, {3, 0}, {6, 0}}, {{0, 1}, {1, 0}}}}));
    EXPECT_THROW(settled(referee, "0,0 0,1\n1,0\n3,0"), InputError);
}

TEST(Settle, TellsStepsFromNodesOnlyIfOneFitsBetter) {
    const Track track = track_of("#S.....F");
    const Referee referee(track);
    const Game game{{{{1, 0}, {2, 0}, {4, 0}, {7, 0}}}};
    EXPECT_EQ(settled(referee, "1,0\n2,0\n3,0", Vec{1, 0}), game);
    EXPECT_EQ(settled(referee, "1,0\n2,0\n4,0\n7,0", Vec{1, 0}), game);
    EXPECT_THROW(settled(referee, "1,0\n2,0", Vec{1, 0}), InputError);
}

TEST(Review, OfOneCarAgreesWithTheNaiveSolver) {
    std::set<Grade> grades;
    int dooms = 0;
    for_random_seeds(120, [&](std::uint64_t seed) {
        const Track track = random_track(seed, 9);
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        const Game game = random_game(referee, 1, seed);
        SearchContext context;
        const Review result = review(referee, game, context);
        const NaiveSolution naive = solve_naively(track);
        const std::vector<bool> can_go_on = can_avoid_a_crash(naive);
        EXPECT_EQ(result.optimum, naive.moves);
        EXPECT_EQ(referee.is_finishing_line(result.cars[0].best_line), naive.moves.has_value());

        int node = 0;
        while (naive.nodes.at(node).car.at != game.cars[0].front()) ++node;
        const auto follow = [&](Vec to) {
            const auto& next = naive.nodes[node].next;
            const auto found =
                std::ranges::find_if(next, [&](int i) { return naive.nodes[i].car.at == to; });
            return found == next.end() ? -1 : *found;
        };
        std::optional<int> doomed_at = can_go_on[node] ? std::nullopt : std::optional(0);
        for (const ReviewedMove& move : result.moves) {
            grades.insert(move.grade);
            const std::optional<int> before = naive.nodes[node].moves_to_finish;
            if (move.better && before > 1) {
                EXPECT_EQ(naive.nodes.at(follow(*move.better)).moves_to_finish, *before - 1);
            }
            EXPECT_EQ(move.better.has_value(), move.cost > 0);
            node = follow(move.ply.turn.verdict.next.at);
            if (node < 0) break;
            const std::optional<int> after = naive.nodes[node].moves_to_finish;
            EXPECT_EQ(move.cost,
                      before ? std::optional(after ? *after + 1 - *before : doomed) : std::nullopt);
            if (!doomed_at && !can_go_on[node]) doomed_at = move.ply.move;
        }
        EXPECT_EQ(result.cars[0].doomed_at, doomed_at);
        dooms += doomed_at > 0 ? 1 : 0;
    });
    EXPECT_EQ(grades.size(), 5);
    EXPECT_GT(dooms, 5);
}

TEST(Review, OfTwoCarsBlamesExactlyTheMovesThatChangeTheResult) {
    std::set<Thrown> kinds;
    for_random_seeds(80, [&](std::uint64_t seed) {
        const Track track = random_track(seed, 8);
        if (track.starts.size() < 2) return;
        SCOPED_TRACE(show(track));
        const Referee referee(track);
        SearchContext context;
        const StateGraph graph(referee);
        const FinishTable table(graph, context);
        // Rating all nine moves at every turn would be slow on more.
        if (table.reachable_states() > 400) return;
        const Review result = review(referee, random_game(referee, 2, seed), context);
        Duel duel(table, context);
        for (const ReviewedMove& move : result.moves) {
            const std::vector<RatedMove> options = duel.rate_moves(move.ply.before);
            const auto value_of = [&](Vec node) {
                const auto end = [](const RatedMove& rated) { return rated.turn.verdict.next.at; };
                return std::ranges::find(options, node, end)->assessment.value;
            };
            const Value best = duel.assess(move.ply.before).value;
            if (!move.ply.acceleration) continue;
            const Value played = value_of(move.ply.turn.verdict.next.at);
            EXPECT_EQ(move.thrown != Thrown::nothing, played.winner != best.winner);
            EXPECT_EQ(move.race_missed.has_value(), played != best);
            EXPECT_TRUE(move.better ? value_of(*move.better) == best : played == best);
            kinds.insert(move.thrown);
        }
    });
    EXPECT_THAT(kinds, ::testing::Contains(Thrown::win));
}

TEST(Review, APositionOutOfTimeLeavesTheOthersJudged) {
    const Track track = track_of("S.....F\nS......\n");
    const Referee referee(track);
    SearchContext context;
    // The second car is out at once, and the first then wastes a move.
    const Review result = review(referee, settled(referee, "0,0 0,1\n1,0 1,0\n2,0"), context, 0.0);
    EXPECT_EQ(result.limit, Limit::time);
    EXPECT_FALSE(result.race.value().proved());
    EXPECT_EQ(result.moves.front().grade, Grade::none);
    EXPECT_EQ(result.moves.back().grade, Grade::inaccuracy);
    EXPECT_EQ(result.moves.back().race.value().value, (Value{0, 4}));
    EXPECT_FALSE(context.seconds_left());

    context.allow_seconds(1e6);
    EXPECT_FALSE(review(referee, settled(referee, "0,0 0,1\n1,0 1,1"), context, 0.0).limit);
    EXPECT_GT(context.seconds_left(), 9e5);
}

TEST(Review, FindsNoFaultInBestPlay) {
    for (const CaseRow& row : read_cases("duel.tsv")) {
        if (!row.at("file").starts_with("duel/")) continue;
        SCOPED_TRACE(row.at("file"));
        const Track track = load_track(case_path(row.at("file")));
        const Review start = reviewed(track, row.at("first") + ' ' + row.at("second"));
        const std::array lines{start.cars[0].best_line, start.cars[1].best_line};
        SearchContext context;
        const Review result = review(Referee(track), game_of(Referee(track), lines), context);
        ASSERT_FALSE(result.moves.empty());
        for (const ReviewedMove& move : result.moves) {
            ASSERT_TRUE(move.race);
            EXPECT_EQ(seat_name(move.race->value.winner), row.at("winner"));
            EXPECT_FALSE(move.race_missed);
        }
    }
}

}  // namespace
}  // namespace racetrack::testing
