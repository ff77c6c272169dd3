// The rule options, and their spelling as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/track/option.hpp"

namespace racetrack {

/// Which cells of a grid a move touches.
enum class Touch { closed, interior, bresenham, landing };

/// What the finishing move must do.
enum class Finish { cross, clean, land };

enum class CheckpointOrder { ordered, any };

/// What becomes of a car that crashes.
enum class Crash { out, stop, restart };

/// Whether the first to finish wins at once, or the round is played out.
enum class Turns { first, equal };

struct Rules {
    int laps = 1;
    Touch touch = Touch::closed;
    Finish finish = Finish::cross;
    CheckpointOrder checkpoints = CheckpointOrder::ordered;
    bool standstill = true;
    bool diagonal_steering = true;
    std::optional<int> max_speed;
    Crash crash = Crash::out;
    int penalty = 0;
    Turns turns = Turns::first;
    /// Probabilities, of which one at most is above 0.
    double slip = 0;
    double wind = 0;
    /// Each part of the velocity may change by 2. This is no option, but the rule under which a
    /// driver could make every move that wind can.
    bool steers_by_two = false;

    bool has_chance() const { return slip > 0 || wind > 0; }
    bool needs_dice() const { return has_chance() || crash == Crash::restart; }

    friend bool operator==(const Rules&, const Rules&) = default;
};

/// Each is a header key of a track file, and an option of every request with a track.
Options options_of(Rules& rules);

/// The same, with their defaults.
const Options& rule_options();

/// Sets one of those. If `value` does not fit, says what would.
std::optional<std::string> set_rule(Rules& rules, const Option& rule, std::string_view value);

Settings settings_of(Rules rules);

/// Only those that differ from the defaults.
Settings unusual_settings_of(const Rules& rules);

/// "laps: 2, finish: clean" for the options that differ from the defaults, or "standard".
std::string to_string(const Rules& rules);

}  // namespace racetrack
