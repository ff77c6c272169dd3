// Moving AI's scenario files: each row names a map, a start and a goal.
#pragma once

#include <string>
#include <string_view>

#include "solver/io/load_options.hpp"
#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

struct Scenario {
    /// The file's name, without any folder. A view into the text.
    std::string_view map;
    Vec size;
    Vec start;
    Vec goal;
};

struct ChosenScenario : Scenario {
    /// Of the whole file.
    int count = 0;
};

bool looks_like_scenarios(std::string_view bytes);

/// `number` counts from 1. Throws `InputError`.
ChosenScenario choose_scenario(const Text& text, int number);

/// The validated draft of the chosen scenario's map, which lies beside the text's file. Fills in
/// what `options` leave open. No file is opened unless the text `is_from_file`, and that is a real
/// one. Throws `InputError`.
Draft follow_scenario(const Text& text, bool is_from_file, LoadOptions& options);

}  // namespace racetrack
