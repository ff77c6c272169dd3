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

struct Game {
    /// One car or two, in seat order: its start, then the node that each move went to, a crashing
    /// move included.
    std::vector<std::vector<Vec>> cars;

    friend bool operator==(const Game&, const Game&) = default;
};

/// What it takes to go on playing.
struct Seating {
    /// For each car, "human" or the name of an engine's level. Readers do not check the names.
    std::vector<std::string> players;
    std::uint64_t seed = 0;

    friend bool operator==(const Seating&, const Seating&) = default;
};

struct SavedGame {
    std::string track_name;
    std::string fingerprint;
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
    /// A node alone on its line, in a list of two cars.
    struct LoneNode {
        Vec node;
        int line = 0;
    };

    Game game;
    /// These follow the moves of `game`.
    std::vector<LoneNode> lone_nodes;
    /// `game` was listed as steps.
    bool is_in_steps = false;
    /// The list read as steps, if it could be those as well as nodes.
    std::optional<Game> as_steps;
    /// The list has only accelerations, so `game` is laid out from 0,0.
    bool lacks_start = false;
};

}  // namespace racetrack
