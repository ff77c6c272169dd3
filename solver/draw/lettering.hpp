// Fitting text without knowing the reader's font: widths are generous guesses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/draw/scene.hpp"

namespace racetrack::draw {

double text_width(std::string_view text, double size, bool bold = false);

/// `text` in lines of at most `width`, broken at spaces. What does not fit ends in an ellipsis.
std::vector<std::string> wrap(std::string_view text, double size, bool bold, double width,
                              std::size_t most_lines);

/// Text whose figures have their middle at `centre`.
Text centred(Spot centre, std::string text, double size, Colour colour, bool bold = false);

}  // namespace racetrack::draw
