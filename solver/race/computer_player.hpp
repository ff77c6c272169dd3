// A computer player, from beatable to perfect.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "solver/race/duel.hpp"

namespace racetrack {

/// Up to `medium`, a driver now and then wastes a move. `hard` drives a fastest line that is free,
/// with no thought of blocks. `perfect` solves the race.
enum class Level { beginner, easy, medium, hard, perfect };

/// In the order of `Level`.
inline constexpr std::array<std::string_view, 5> level_names{"beginner", "easy", "medium", "hard",
                                                             "perfect"};

std::string_view to_string(Level level);
std::optional<Level> find_level(std::string_view name);

/// The one of two players, 0 or 1, who goes first.
int draw_lot(std::uint64_t seed);

struct EngineMove {
    /// One that the car survives; nothing if it is stuck.
    std::optional<Vec> acceleration;
    /// Of the position, from `Level::perfect` only. If it is proved, so is the move.
    std::optional<Assessment> assessment;
};

struct EngineStart {
    State start;
    /// As in `EngineMove`.
    std::optional<Assessment> assessment;
};

/// An answer depends only on the level, the seed and the question, unless it is unproved: so a game
/// that is taken back or resumed goes on as it would have.
class Engine {
public:
    /// `context` is the duel's, and both outlive this. Each answer renews the context's time limit
    /// to `seconds`. States are reachable in the duel's table.
    Engine(Duel& duel, SearchContext& context, Level level, std::uint64_t seed,
           std::optional<double> seconds = 1.0);

    /// For a race of one car.
    EngineStart pick_alone(std::span<const State> starts);
    /// The rival will pick another of `seconds`. There is such a pair.
    EngineStart pick_first(std::span<const State> firsts, std::span<const State> seconds);
    /// One of `starts` is on another node than `first`.
    EngineStart pick_second(const State& first, std::span<const State> starts);

    /// The race is not over. `turn` counts the moves so far, so that luck varies along a game.
    EngineMove move(const Position& position, int turn);

private:
    std::size_t choose(std::span<const State> ends, int turn) const;

    Duel& duel_;
    SearchContext& context_;
    Level level_;
    std::uint64_t seed_;
    std::optional<double> seconds_;
};

}  // namespace racetrack
