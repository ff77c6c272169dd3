// A game in progress: who plays, and what has been picked and moved.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "solver/race/computer_player.hpp"
#include "solver/race/replay.hpp"
#include "tools/cli/race_starts.hpp"

namespace racetrack::cli {

/// An engine's level; nothing for a human.
using Player = std::optional<Level>;

/// "human", or the level's name.
std::string_view name_of(const Player& player);

class Match {
public:
    /// `players` are one or two, by seat. The referee outlives this.
    Match(const Referee& referee, std::vector<Player> players, std::uint64_t seed,
          RaceStarts given_starts);

    const Referee& referee() const { return *referee_; }
    const std::vector<Player>& players() const { return players_; }
    std::uint64_t seed() const { return seed_; }
    int cars() const { return static_cast<int>(players_.size()); }
    bool is_human(int seat) const { return !players_[seat]; }

    /// Whether every car has its start.
    bool has_begun() const { return record_.start.cars[cars() - 1].has_value(); }
    /// Who is to pick a start, or to move.
    int seat() const { return has_begun() ? position().to_move : (record_.start.cars[0] ? 1 : 0); }
    const Position& position() const { return record_.end; }
    const Replay& record() const { return record_; }
    int moves_of(int seat) const { return moves_[seat]; }

    /// The starts open to the car in `seat`.
    std::vector<State> free_starts(int seat) const;
    /// Whether the start is settled without asking: by a flag, or as a lone car's only one.
    bool has_fixed_start(int seat) const;

    bool has_human_on_track() const;
    /// Engines alone have come to the same position a third time.
    bool is_repeated() const;
    bool is_over() const { return has_begun() && (position().is_over() || is_repeated()); }
    json::Value result() const;

    void pick(const State& start);
    /// A move that is not illegal, or nothing for a stuck car.
    const Ply& move(std::optional<Vec> acceleration);
    /// Goes back to before a human's last move or pick. False if there was none.
    bool undo();

    /// The match has begun.
    Game game() const;
    Seating seating() const;

private:
    std::string_view status() const;
    void take_back_ply();

    const Referee* referee_;
    std::vector<Player> players_;
    std::uint64_t seed_;
    RaceStarts given_starts_;
    Replay record_;
    std::array<int, 2> moves_{};
    std::map<Position, int> times_left_;
};

}  // namespace racetrack::cli
