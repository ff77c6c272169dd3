// A text file, however it was saved, and places in it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "solver/track/finding.hpp"
#include "solver/track/strings.hpp"

namespace racetrack {

/// Valid UTF-8 whose lines end in '\n' alone. Copies share the characters, so views into a text
/// last as long as any copy does.
class Text {
public:
    /// Decodes UTF-8, UTF-16 or Latin-1 with any line ends; no-break spaces become spaces. Throws
    /// `InputError` for a file that is empty or is not text.
    Text(std::string bytes, const std::string& file);

    std::string_view all() const { return *characters_; }

    /// Where `part`, a view into this text, begins. It counts the lines up to there.
    SourcePlace place_of(std::string_view part) const;
    /// The same without a column.
    SourcePlace line_of(std::string_view part) const;

private:
    std::shared_ptr<const std::string> characters_;
};

}  // namespace racetrack
