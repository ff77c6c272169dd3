// Tells arrows from other marks.
#pragma once

#include <optional>
#include <vector>

#include "solver/vision/marks.hpp"

namespace racetrack::picture {

/// What a mark was drawn among.
struct Surroundings {
    const std::vector<Mark>& marks;
    const Region& road;
    const std::vector<Span>& lines;
    const Ink& ink;
};

struct Arrow {
    Span span;  ///< From tail to tip.
    /// False for a rough one, or one among writing: it may be a word.
    bool is_sure = false;
};

/// The head may be open or filled.
std::optional<Arrow> as_arrow(const Mark& mark, const Surroundings& around);

}  // namespace racetrack::picture
