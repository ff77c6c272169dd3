// How the readers of pictures fill in a draft.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "solver/track/draft.hpp"
#include "solver/track/road.hpp"
#include "solver/vision/curve.hpp"

namespace racetrack::picture {

/// Reports findings of one severity. `at` is in squares. Its result can stand for what was refused.
struct Reporter {
    Severity severity;

    std::nullopt_t operator()(Draft& draft, std::string code, std::string message,
                              std::optional<Spot> at = {}, Cures cures = {}) const {
        const auto place = at ? std::optional(rounded(*at)) : std::nullopt;
        draft.report({std::move(code), severity, std::move(message), place, {}, std::move(cures)});
        return std::nullopt;
    }
};
inline constexpr Reporter refuse{Severity::error};
inline constexpr Reporter warn{Severity::warning};
inline constexpr Reporter note{Severity::note};

/// Starts the race at `line`, or reports why not. The draft has its walls and its finish.
inline void set_starts(Draft& draft, const Line& line) {
    if (const auto road = find_road(*draft.layout.outline(), *draft.layout.finish_line))
        draft.layout.starts = nodes_at_line(line, *road);
    if (!draft.layout.starts.empty()) return;
    refuse(draft, "no-start",
           "no node lies at the start line; widen the road there, or make the squares smaller",
           spot_of(line.from), {{"square-size"}});
}

}  // namespace racetrack::picture
