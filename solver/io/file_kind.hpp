// What a file is, as far as that shows without reading it.
#pragma once

#include <string_view>

#include "solver/io/text.hpp"

namespace racetrack {

/// The name of the first element, without a namespace's prefix. Empty if the text is no XML.
std::string_view xml_root_of(const Text& text);

}  // namespace racetrack
