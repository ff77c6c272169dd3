#include "solver/race/duel.hpp"

#include <iostream>
#include <map>
#include <random>

#include "solver/io/load.hpp"
#include "solver/race/look_ahead.hpp"
#include "tests/race/brute_force.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

struct Solver {
    explicit Solver(Track loaded, const Effort& effort = {})
        : track(std::move(loaded)),
          referee(track),
          table(StateGraph(referee), context),
          duel(table, context, effort) {}

    Position grid_of(const CaseRow& row) const {
        Position position{{std::nullopt, std::nullopt}};
        for (const State& start : referee.starts()) {
            if (to_string(start.at) == row.at("first")) position.cars[0] = start;
            if (to_string(start.at) == row.at("second")) position.cars[1] = start;
        }
        return position;
    }

    Track track;
    Referee referee;
    SearchContext context;
    FinishTable table;
    Duel duel;
};

/// Replays both lines through the referee, and returns how the race ended.
Value replayed(const Referee& referee, Position position, const PlayedRace& race) {
    std::array<int, 2> made{};
    while (!position.is_decided()) {
        const int seat = position.to_move;
        if (made[seat] + 1 == std::ssize(race.paths[seat])) {
            if (!race.is_out[seat]) return {};
            EXPECT_TRUE(is_stuck(referee, position));
            position = retire(position);
            continue;
        }
        const State& next = race.paths[seat][++made[seat]];
        const Turn turn = take_turn(referee, position,
                                    referee.acceleration_between(position.mover(), next).value());
        EXPECT_TRUE(turn.survives() && turn.verdict.next == next);
        position = turn.after;
    }
    return position.winner ? Value{position.winner, made[*position.winner]} : Value{};
}

TEST(Duel, ProvesTheKnownRaces) {
    for (const CaseRow& row : read_cases("duel.tsv")) {
        if (row.at("file") == "solve/circuit-300.track") continue;  // It is in the benchmark.
        SCOPED_TRACE(row.at("file") + " " + row.at("first"));
        Solver solver(load_track(case_path(row.at("file"))));
        const Position start = solver.grid_of(row);
        const PlayedRace race = solver.duel.play_out(start);
        const Value& value = race.assessment.value;
        EXPECT_TRUE(race.assessment.proved());
        EXPECT_EQ(seat_name(value.winner), row.at("winner"));
        EXPECT_EQ(value.winner ? std::to_string(value.moves) : "-", row.at("moves"));
        EXPECT_EQ(replayed(solver.referee, start, race), value);
        if (value.winner && value.moves > solver.table.moves(*start.cars[*value.winner])) {
            int lost = 0;
            for (const Block& block : race.blocks)
                lost += block.seat == value.winner ? block.cost : 0;
            EXPECT_EQ(lost, value.moves - solver.table.moves(*start.cars[*value.winner]));
        }
    }
}

TEST(Duel, ProvesTheKnownAnswersUnderHouseRules) {
    for (const CaseRow& row : read_cases("house.tsv")) {
        SCOPED_TRACE(row.at("file") + " " + row.at("crash") + " " + row.at("penalty") + " " +
                     row.at("turns"));
        LoadOptions options;
        for (const char* rule : {"crash", "penalty", "turns"})
            options.rules.emplace_back(rule, row.at(rule));
        Solver solver(load_track(case_path(row.at("file")), options));
        if (row.at("first") == "-") {
            const Path line = solver.table.best_line(solver.referee.starts());
            EXPECT_EQ(line.empty() ? "none" : std::to_string(line.size() - 1), row.at("moves"));
            continue;
        }
        const Value value = solver.duel.assess(solver.grid_of(row)).value;
        EXPECT_EQ(seat_name(value.winner), row.at("winner"));
        EXPECT_EQ(value.winner ? std::to_string(value.moves) : "-", row.at("moves"));
    }
}

TEST(Duel, ALevelFinishIsProvedWithoutTheEndlessPass) {
    LoadOptions options{.rules = {{"turns", "equal"}}};
    const std::string lane = 'S' + std::string(400, '.') + "F\n";
    const std::string wall(402, '#');
    // Far less work than all pairs of states would take.
    Solver solver(make_track(parse_draft(lane + wall + '\n' + lane, "lanes", options)),
                  {.most_work = 1'000'000});
    const Assessment race =
        solver.duel.assess({{solver.referee.starts()[0], solver.referee.starts()[1]}});
    EXPECT_TRUE(race.proved());
    EXPECT_EQ(race.value, Value{});
}

TEST(Duel, AnEstimateSeesAKnockOutThatIsNear) {
    int knock_outs = 0;
    for_random_seeds(300, [&](std::uint64_t seed) {
        Solver plain(random_track(seed, 9));
        Duel hasty(plain.table, plain.context, {.most_work = 0});
        std::vector<State> states;
        plain.table.for_each([&](const State& state, int moves) {
            if (moves != doomed) states.push_back(state);
        });
        std::mt19937_64 dice(seed);
        for (int trial = 0; trial < 10 && states.size() > 1 && states.size() < 1500; ++trial) {
            const Position position{
                {states[dice() % states.size()], states[dice() % states.size()]}, 1};
            if (position.cars[0]->at == position.cars[1]->at) continue;
            if (!LookAhead(plain.table).is_knocked_out(*position.cars[0], *position.cars[1], false))
                continue;
            ++knock_outs;
            EXPECT_NE(hasty.assess(position).value.winner, 0);
            EXPECT_NE(plain.duel.assess(position).value.winner, 0);
        }
    });
    EXPECT_GT(knock_outs, 5);
}

/// What a sample of races held.
struct Tally {
    int tracks = 0;
    int duels = 0;
    int second_wins = 0;
    int held_up = 0;
    int blocked_draws = 0;
    int behind_the_line = 0;
};

void expect_equal_to_brute_force(Solver& solver, const BruteForceDuel& brute, Tally& tally) {
    const auto starts = solver.referee.starts();
    const StartChoice choice = solver.duel.choose_starts(starts, starts, [](auto&) {});
    auto pair = choice.pairs.begin();
    int best_of_worst = std::numeric_limits<int>::min();
    for (std::size_t first = 0; first < starts.size(); ++first) {
        int worst = std::numeric_limits<int>::max();
        for (std::size_t second = 0; second < starts.size(); ++second) {
            if (first == second) continue;
            const Value value = brute.value(first, second);
            worst = std::min(worst, value.score_for(0));
            const Position position{{starts[first], starts[second]}};
            ASSERT_TRUE(pair->assessment.proved());
            ASSERT_EQ(pair++->assessment.value, value);
            EXPECT_EQ(solver.duel.best_move(position).assessment.value, value);
            EXPECT_EQ(replayed(solver.referee, position, solver.duel.play_out(position)), value);

            const std::array alone{solver.table.moves(starts[first]),
                                   solver.table.moves(starts[second])};
            ++tally.duels;
            tally.second_wins += value.winner == 1;
            tally.held_up += value.winner && value.moves > alone[*value.winner];
            tally.blocked_draws += !value.winner && std::min(alone[0], alone[1]) != doomed;
        }
        best_of_worst = std::max(best_of_worst, worst);
        tally.behind_the_line += starts[first].stage == Course::behind_the_line;
    }
    EXPECT_EQ(choice.chosen.assessment.value.score_for(0), best_of_worst);
    const Assessment& whole = choice.chosen.assessment;
    if (const auto winner = whole.value.winner) {
        EXPECT_LE(whole.bounds.no_win_before[*winner], whole.value.moves);
    }
}

TEST(Duel, EqualsBruteForceOverAllJointStates) {
    Tally tally;
    for_random_seeds(700, [&](std::uint64_t seed) {
        Solver solver(random_house_track(seed, 7 + seed % 2),
                      {.first_columns = seed % 3 == 0 ? 600U : 1U});
        if (solver.table.reachable_states() > 500 || solver.track.starts.size() < 2) return;
        SCOPED_TRACE(show(solver.track));
        ++tally.tracks;
        expect_equal_to_brute_force(
            solver, BruteForceDuel(solve_naively(solver.track).nodes, solver.track.rules), tally);
    });
    std::cout << tally.duels << " duels on " << tally.tracks << " tracks\n";
    EXPECT_GE(tally.tracks, 300);
    EXPECT_GE(
        std::min({tally.second_wins, tally.held_up, tally.blocked_draws, tally.behind_the_line}),
        10);
}

enum class Opponent { random, greedy, blocking };

Vec opponent_move(Solver& solver, const Position& position, Opponent kind, std::mt19937_64& dice) {
    const State engine = position.rival().value();
    const auto rank = [&](const Turn& turn) -> int {
        if (!turn.survives()) return std::numeric_limits<int>::max();
        if (kind == Opponent::random) return static_cast<int>(dice() % 1000);
        if (kind == Opponent::greedy)
            return std::min(solver.table.moves(turn.verdict.next), 1'000'000);
        // The blocker makes the engine's best free move as slow as it can, and else stays close.
        int fastest = 1000;
        solver.table.graph().for_each_move(engine, [&](const Verdict& move) {
            if (move.next.at != turn.verdict.next.at)
                fastest = std::min(fastest, solver.table.moves(move.next));
        });
        return king_length(engine.at + engine.velocity - turn.verdict.next.at) - 1000 * fastest;
    };
    std::map<int, Vec> ranked;
    for (const Vec acceleration : solver.referee.accelerations()) {
        const Turn turn = take_turn(solver.referee, position, acceleration);
        if (turn.verdict.outcome != Outcome::illegal) ranked.emplace(rank(turn), acceleration);
    }
    return ranked.begin()->second;
}

/// A race that outlasts the engine's promise by far counts as a draw.
Value race_against(Solver& solver, Position position, int engine, Opponent kind,
                   std::mt19937_64& dice) {
    std::array<int, 2> made{};
    while (!position.is_decided() && std::max(made[0], made[1]) < 80) {
        ++made[position.to_move];
        if (is_stuck(solver.referee, position)) {
            position = retire(position);
            continue;
        }
        const Vec acceleration = position.to_move == engine || !position.rival()
                                     ? solver.duel.best_move(position).acceleration.value()
                                     : opponent_move(solver, position, kind, dice);
        position = take_turn(solver.referee, position, acceleration).after;
    }
    return position.winner ? Value{position.winner, made[*position.winner]} : Value{};
}

TEST(Duel, PerfectPlayNeverDoesWorseThanTheProvedValue) {
    const auto hold_the_value = [](Solver& solver, const Position& start, std::uint64_t seed) {
        std::mt19937_64 dice(seed);
        const Value value = solver.duel.assess(start).value;
        for (const int engine : {0, 1}) {
            for (const Opponent kind : {Opponent::random, Opponent::greedy, Opponent::blocking}) {
                EXPECT_GE(race_against(solver, start, engine, kind, dice).score_for(engine),
                          value.score_for(engine));
            }
        }
    };
    for (const CaseRow& row : read_cases("duel.tsv")) {
        if (!row.at("file").starts_with("duel/")) continue;
        SCOPED_TRACE(row.at("file"));
        Solver solver(load_track(case_path(row.at("file"))));
        hold_the_value(solver, solver.grid_of(row), 1);
    }
    for_random_seeds(40, [&](std::uint64_t seed) {
        Solver solver(random_track(seed, 9));
        const auto starts = solver.referee.starts();
        SCOPED_TRACE(show(solver.track));
        if (starts.size() >= 2) hold_the_value(solver, {{starts[0], starts[1]}}, seed);
    });
}

TEST(Duel, ALimitOnTheLinesKeepsWhatTheChoiceProved) {
    Solver solver(load_track(case_path("duel/winner-held-up-3.track")));
    const auto starts = solver.referee.starts();
    const Assessment proved =
        solver.duel.choose_starts(starts.first(1), starts.subspan(1, 1)).chosen.assessment;
    solver.context.allow_seconds(0);
    const Assessment cut =
        Duel(solver.table, solver.context).play_out({{starts[0], starts[1]}}, proved).assessment;
    EXPECT_EQ(cut.limit, Limit::time);
    EXPECT_EQ(cut.value, (Value{0, 16}));
    EXPECT_TRUE(cut.bounds.is_exact());
}

TEST(Duel, AtALimitItPlaysOnButClaimsNothing) {
    Solver solver(load_track(case_path("duel/winner-held-up-3.track")));
    const Position start{{solver.referee.starts()[0], solver.referee.starts()[1]}};
    solver.context.allow_seconds(0);
    const PlayedRace race = solver.duel.play_out(start);
    EXPECT_EQ(race.assessment.limit, Limit::time);
    EXPECT_EQ(race.assessment.bounds.no_win_before, (std::array{13, 13}));
    replayed(solver.referee, start, race);
    EXPECT_GT(race.paths[0].size(), 5U);
    EXPECT_FALSE(solver.duel.best_move(start).assessment.proved());

    solver.context.allow_seconds(std::nullopt);
    EXPECT_EQ(solver.duel.assess(start).value, (Value{0, 16}));
}

}  // namespace
}  // namespace racetrack::testing
