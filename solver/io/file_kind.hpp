// What a file is, as far as that shows without reading it.
#pragma once

#include <string_view>

#include "solver/io/text.hpp"

namespace racetrack {

/// Beyond ASCII, all but punctuation, arrows, blocks, box drawing and emoji.
bool is_alphabetic(char32_t c);

/// The name of the first element, without a namespace's prefix. Empty if the text is no XML.
std::string_view xml_root_of(const Text& text);

/// Each throws an `InputError` that names the kind and says what to do, if the file is of that
/// kind.
void refuse_by_signature(std::string_view bytes, const std::string& file);
void refuse_markup(const Text& text);
/// Never for rows of symbols, numbers or words, whatever they are.
void refuse_prose(const Text& text);

}  // namespace racetrack
