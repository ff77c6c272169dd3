// The prover's shortcuts against the plain joint solver, from anywhere on the track.
#include <hwy/targets.h>

#include <random>

#include "solver/io/load.hpp"
#include "solver/race/duel.hpp"
#include "solver/race/pass.hpp"
#include "tests/race/brute_force.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

/// Short horizons, narrow passes and few rounds kept: what otherwise only a large track gets.
constexpr Effort sparing{.first_columns = 1, .kept_bytes = 0};

/// A track, solved the plain way, with the engine's name for each of its states.
struct Solved {
    Solved(Track loaded, unsigned threads)
        : track(std::move(loaded)),
          referee(track),
          context({.threads = threads}),
          table(StateGraph(referee), context) {}

    void solve_plainly() {
        const std::vector<NaiveNode> nodes = solve_naively(track).nodes;
        states.assign(referee.starts().begin(), referee.starts().end());
        states.resize(nodes.size());
        // The nodes are in the order of their discovery.
        for (std::size_t from = 0; from < nodes.size(); ++from) {
            for (std::size_t move = 0; const int to : nodes[from].next)
                states[to] = referee.move(states[from], nodes[from].accelerations[move++]).next;
        }
        brute.emplace(nodes, track.rules);
    }

    Value value(const Position& position) const {
        const auto index = [&](int seat) {
            return std::ranges::find(states, *position.cars[seat]) - states.begin();
        };
        return brute->value(index(0), index(1), position.to_move);
    }

    /// Every other rival is parked.
    Position random_position(std::mt19937_64& dice) const {
        const bool parks = dice() % 2 == 0;
        for (;;) {
            const State& first = states[dice() % states.size()];
            const State& second = states[dice() % states.size()];
            if (first.at != second.at && (!parks || second.velocity == Vec{}))
                return {{first, second}, static_cast<int>(dice() % 2)};
        }
    }

    Track track;
    Referee referee;
    SearchContext context;
    FinishTable table;
    std::vector<State> states;
    std::optional<BruteForceDuel> brute;
};

void expect_within(const Bounds& bounds, const Value& value) {
    for (const int seat : {0, 1}) {
        const int moves = value.winner == seat ? value.moves : doomed;
        EXPECT_LE(bounds.no_win_before[seat], moves);
        EXPECT_GE(bounds.win_within[seat], moves);
    }
}

/// Plays on from `position`, mostly well, so that the kept rounds serve for some moves and not
/// for others.
void expect_exact_along_a_game(const Solved& solved, Duel& duel, Duel& other, Position position,
                               std::mt19937_64& dice) {
    for (int ply = 0; ply < 24 && position.has_rivals(); ++ply) {
        const BestMove best = duel.best_move(position);
        ASSERT_TRUE(best.assessment.proved());
        ASSERT_EQ(best.assessment.value, solved.value(position));
        ASSERT_EQ(best.acceleration, other.best_move(position).acceleration);
        if (!best.acceleration) return;
        const Turn whim = take_turn(solved.referee, position, all_accelerations[dice() % 9]);
        position = dice() % 6 == 0 && whim.survives()
                       ? whim.after
                       : take_turn(solved.referee, position, *best.acceleration).after;
    }
}

/// Returns how many wins they found.
int expect_narrow_passes_sound(Solved& solved, const Position& position) {
    RaceGraph graph(solved.table, solved.context);
    Retrograde retrograde(graph, solved.context);
    int wins = 0;
    for (const int seat : {0, 1}) {
        const StateId hero = graph.id(*position.cars[seat]);
        if (!graph.is_racer(hero)) continue;
        const Contest contest{
            hero,
            graph.id(*position.cars[other_seat(seat)],
                     solved.track.rules.turns == Turns::equal && seat == 0 ? 1 : 0),
            position.to_move == seat, graph.moves_to_finish(hero) + 8};
        for (const int detour : {0, 1, 2}) {
            Pass pass(graph, solved.context, {&contest, 1}, nullptr, detour);
            Bounds bounds;
            while (pass.advance(retrograde, 0)) pass.tell(contest, seat, bounds);
            expect_within(bounds, solved.value(position));
            wins += bounds.sure_winner().has_value();
        }
    }
    return wins;
}

TEST(Prover, EqualsBruteForceFromAnyPositionAtAnyEffort) {
    int with_laps = 0;
    int narrow_wins = 0;
    for_random_seeds(500, [&](std::uint64_t seed) {
        Solved solved(random_house_track(seed, 7 + seed % 2), 1);
        if (solved.table.reachable_states() > 500 || solved.track.starts.size() < 2) return;
        SCOPED_TRACE(show(solved.track));
        solved.solve_plainly();
        with_laps += solved.track.rules.laps > 1;
        std::mt19937_64 dice(seed);
        Duel duel(solved.table, solved.context, sparing);
        Duel lavish(solved.table, solved.context);
        for (int game = 0; game < 6; ++game) {
            const Position position = solved.random_position(dice);
            expect_exact_along_a_game(solved, duel, lavish, position, dice);

            narrow_wins += expect_narrow_passes_sound(solved, position);

            // Wherever the work stops, the bounds hold.
            Effort effort = sparing;
            for (effort.most_work = 2000; effort.most_work < 200'000; effort.most_work *= 2) {
                const Assessment cut = Duel(solved.table, solved.context, effort).assess(position);
                expect_within(cut.bounds, solved.value(position));
            }
        }
    });
    EXPECT_GE(with_laps, 10);
    EXPECT_GE(narrow_wins, 100);
}

TEST(Prover, ManySquaresAgreeOnEveryInstructionSetAndThreadCount) {
    int tracks = 0;
    for_random_seeds(60, [&](std::uint64_t seed) {
        Solved solved(random_house_track(seed, 10), 3);
        const auto alive = solved.table.reachable_states() - solved.table.doomed_states();
        if (tracks == 2 || alive < 900 || solved.table.reachable_states() > 1600 ||
            solved.track.starts.size() < 2)
            return;
        SCOPED_TRACE(show(solved.track));
        ++tracks;
        solved.solve_plainly();
        std::mt19937_64 dice(seed);
        SearchContext one_thread({.threads = 1});
        Duel alone(solved.table, one_thread, sparing);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            Duel duel(solved.table, solved.context, {.first_columns = 2000});
            for (int game = 0; game < 10; ++game)
                expect_exact_along_a_game(solved, duel, alone, solved.random_position(dice), dice);
        }
        hwy::SetSupportedTargetsForTest(0);
    });
    EXPECT_EQ(tracks, 2);
}

TEST(Prover, KnowsTheWinnerBeforeTheMoves) {
    Solved solved(load_track(RACETRACK_SOURCE_DIR "/tracks/clover.json"), 1);
    const auto starts = solved.referee.starts();
    int winner_alone = 0;
    Assessment game{.limit = Limit::gave_up};
    Effort effort{.most_work = 4 << 20, .first_columns = 200};
    for (; !game.proved(); effort.most_work += 4 << 20) {
        Duel duel(solved.table, solved.context, effort);
        game = duel.choose_starts(starts, starts).chosen.assessment;
        expect_within(game.bounds, {0, 115});
        winner_alone += game.winner_proved() && !game.proved();
    }
    EXPECT_GE(winner_alone, 1);
}

TEST(Prover, KeepsItsWorkForTheMovesOfAGame) {
    Solved solved(load_track(RACETRACK_SOURCE_DIR "/tracks/harbour.track"), 1);
    Duel duel(solved.table, solved.context, {.kept_bytes = 0});
    const Position start{{solved.referee.starts()[0], solved.referee.starts()[1]}};
    const std::uint64_t& pairs = solved.context.counters.expanded;
    ASSERT_TRUE(duel.assess(start).proved());
    const std::uint64_t for_the_start = pairs;
    EXPECT_GT(duel.play_out(start).paths[0].size(), 60U);
    // Without the kept rounds, each of those moves would cost a good part of that.
    EXPECT_LT(pairs, 4 * for_the_start);
}

}  // namespace
}  // namespace racetrack::testing
