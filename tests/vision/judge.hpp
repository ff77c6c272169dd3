// Compares what was read from a picture with what was drawn.
#pragma once

#include <string>
#include <vector>

#include "solver/vision/picture.hpp"

namespace racetrack::testing {

/// Decoded, read and validated.
Draft read_photo(const std::string& bytes, const PictureOptions& options = {});

/// As a user is shown them.
std::string findings_of(const Draft& draft);

/// The nodes of an optimal line. Empty if there is none.
std::vector<Vec> best_line(const Track& track);

struct Verdict {
    enum class Kind { right, refused, misread };

    Kind kind = Kind::refused;
    double wall_error = 0;  ///< The most that a wall of either lies from the other's, in squares.
    std::string why;
};

/// Right means walls within a quarter of a square, the same finish in the same direction, and an
/// optimum within one move. The two may differ by whole squares and quarter turns.
Verdict judge(const Draft& read, const Layout& truth);

}  // namespace racetrack::testing
