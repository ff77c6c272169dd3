// The rule options, and their spelling in files and flags.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace racetrack {

/// Which cells of a grid a move touches.
enum class Touch { closed, interior, bresenham, landing };

/// What the finishing move must do.
enum class Finish { cross, clean, land };

enum class CheckpointOrder { ordered, any };

struct Rules {
    int laps = 1;
    Touch touch = Touch::closed;
    Finish finish = Finish::cross;
    CheckpointOrder checkpoints = CheckpointOrder::ordered;
    bool standstill = true;
    bool diagonal_steering = true;
    std::optional<int> max_speed;

    friend bool operator==(const Rules&, const Rules&) = default;
};

/// One option: a header key of a track file, and the flag of the same name.
struct RuleOption {
    std::string_view name;
    std::string_view values;  ///< In words, for help and errors.
    std::string_view meaning;
    std::string (*get)(const Rules&);
    /// False, with the rules unchanged, if `value` is not one of `values`.
    bool (*set)(Rules&, std::string_view value);
};

std::span<const RuleOption> rule_options();

/// Null if there is no such option.
const RuleOption* find_rule_option(std::string_view name);

/// "laps: 2, finish: clean" for the options that differ from the defaults, or "standard".
std::string to_string(const Rules& rules);

}  // namespace racetrack
