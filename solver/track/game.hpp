// A game as it was driven, before any referee has seen it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/track/rules.hpp"

namespace racetrack {

/// How a car is told from the others. Either may be empty, for its seat's own.
struct Livery {
    std::string name;
    /// A name or six hex digits.
    std::string colour;

    friend bool operator==(const Livery&, const Livery&) = default;
};

/// What chance made of a move.
struct Luck {
    /// The node that the car drove at, if not the chosen one.
    std::optional<Vec> target;
    /// The start that was drawn for it after a crash.
    std::optional<Vec> restart;

    friend bool operator==(const Luck&, const Luck&) = default;
};

struct Game {
    /// Each car, in seat order: its start, then the node that each move aimed at, a crashing move
    /// included. That of a missed turn is the car's own.
    std::vector<std::vector<Vec>> cars;
    /// Of two cars, the loser drives on to the finish. More cars always do.
    bool races_on = false;
    /// One for each car, or none.
    std::vector<Livery> liveries;
    /// Of a lone car, by its move from 1, where there was any.
    std::map<int, Luck> luck;

    friend bool operator==(const Game&, const Game&) = default;
};

/// What it takes to go on playing.
struct Seating {
    /// For each car, "human" or the name of an engine's level. Readers do not check the names.
    std::vector<std::string> players;
    std::uint64_t seed = 0;
    /// A beaten engine delays the winner.
    bool blocks = false;

    friend bool operator==(const Seating&, const Seating&) = default;
};

struct SavedGame {
    std::string track_name;
    std::string fingerprint;
    /// The whole track as a grid or an outline. Empty if the game does not carry it.
    std::string track_text;
    /// The flags that shaped the track, without their dashes: {"cell-size", "1.5"}. Readers do not
    /// check them.
    std::map<std::string, std::string> flags;
    Rules rules;
    /// The nodes that the cars were free to start on.
    std::vector<Vec> starts;
    Game game;
    std::optional<Seating> seating;

    friend bool operator==(const SavedGame&, const SavedGame&) = default;
};

/// A list from paper, with what only a referee can settle.
struct TypedGame {
    /// A line of a list of several cars. Nothing stands for a dash.
    struct Round {
        std::vector<std::optional<Vec>> entries;
        int line = 0;
    };

    Game game;
    /// These follow the starts in `game`.
    std::vector<Round> rounds;
    /// `game` was listed as steps.
    bool is_in_steps = false;
    /// The list read as steps, if it could be those as well as nodes.
    std::optional<Game> as_steps;
    /// The list has only accelerations, so `game` is laid out from 0,0.
    bool lacks_start = false;
};

}  // namespace racetrack
