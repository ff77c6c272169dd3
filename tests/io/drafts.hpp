// Shorthand for the tests of loading.
#pragma once

#include <fmt/core.h>
#include <rapidcheck.h>

#include <string>

#include "solver/io/load.hpp"

namespace racetrack {

inline Draft draft_of(std::string_view text, const LoadOptions& options = {}) {
    return parse_draft(std::string(text), "test", options);
}

inline Layout layout_of(std::string_view text, const LoadOptions& options = {}) {
    return make_track(draft_of(text, options));
}

/// The codes, each with its line and column if it has them: "no-start bad-value@1:7".
inline std::string faults_of(std::string_view text, const LoadOptions& options = {}) {
    std::string faults;
    for (const Finding& finding : draft_of(text, options).findings) {
        faults += (faults.empty() ? "" : " ") + finding.code;
        if (const auto& at = finding.source; at && at->line > 0)
            faults += fmt::format("@{}:{}", at->line, at->column);
    }
    return faults;
}

/// A whole number from `least` to `most`, whatever size RapidCheck has reached.
inline int pick_between(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

}  // namespace racetrack
